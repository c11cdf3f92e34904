#pragma once

#include <string>

#include <sys/types.h>

namespace mechc::server {

// One run of the mechc-worker that lies beside this program. It is killed when this is destroyed,
// and by Linux if the thread that made it ends first.
class WorkerProcess {
 public:
  // Throws std::system_error.
  explicit WorkerProcess(size_t memory_bytes);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  pid_t pid() const { return pid_; }
  int socket() const { return socket_.ours; }

  // For one that has no job, and so has nothing to say.
  bool HasHungUp() const;

  // Kills it unless it has ended already, and returns its wait status. Call this once at most.
  int End();

  // The start of what it has printed on stderr.
  std::string Complaints() const;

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
