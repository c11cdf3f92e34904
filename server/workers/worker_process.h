// Starts and ends one process of mechc-worker, which must be in the same folder as this program.
#pragma once

#include <string>

#include <sys/types.h>

namespace mechc::server {

// The destructor kills the process. Linux kills it too if the thread that started it ends first.
class WorkerProcess {
 public:
  // Throws std::system_error.
  WorkerProcess(size_t memory_bytes, size_t cache_bytes);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  pid_t pid() const { return pid_; }
  int socket() const { return socket_.ours; }

  // Whether the process has closed its socket. Ask only while it has no job, since any message that
  // is waiting gives true as well.
  bool HasHungUp() const;

  // Kills the process if it is still running, and returns its wait status. Call this at most once.
  int KillAndWait();

  // Returns the start of what the process has printed on stderr.
  std::string ReadStderr() const;

 private:
  struct SocketPair {
    SocketPair();
    SocketPair(const SocketPair&) = delete;
    SocketPair& operator=(const SocketPair&) = delete;
    ~SocketPair();

    int ours;
    int theirs;
  };

  SocketPair socket_;
  SocketPair stderr_;
  pid_t pid_ = 0;
  bool has_ended_ = false;
};

}  // namespace mechc::server
