#include "server/workers/worker_process.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "worker/io/channel.h"

namespace mechc::server {
namespace {

pid_t Spawn(size_t memory_bytes, size_t cache_bytes, int socket, int standard_error) {
  std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("mechc-worker");
  std::string server = std::to_string(getpid());
  std::string memory = std::to_string(memory_bytes);
  std::string cache = std::to_string(cache_bytes);
  const std::array<char*, 5> arguments{program.data(), server.data(), memory.data(), cache.data(),
                                       nullptr};

  // Huge pages save a tenth of a large part's time. An operator's own setting is left alone.
  std::string tunables = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment;
  for (char** variable = environ; *variable != nullptr; ++variable)
    environment.push_back(*variable);
  if (std::getenv("GLIBC_TUNABLES") == nullptr) environment.push_back(tunables.data());
  environment.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, standard_error, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, worker::kSocket);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, worker::kSocket + 1);

  // The worker has its own process group, so that Ctrl-C drains the server and kills no job.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), program);
  return pid;
}

}  // namespace

// Neither end blocks, so a worker that fills its stderr loses that output but goes on with its job.
WorkerProcess::SocketPair::SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  ours = ends[0];
  theirs = ends[1];
}

WorkerProcess::SocketPair::~SocketPair() {
  close(ours);
  if (theirs >= 0) close(theirs);
}

WorkerProcess::WorkerProcess(size_t memory_bytes, size_t cache_bytes)
    : pid_(Spawn(memory_bytes, cache_bytes, socket_.theirs, stderr_.theirs)) {
  for (SocketPair* pair : {&socket_, &stderr_}) close(std::exchange(pair->theirs, -1));
}

WorkerProcess::~WorkerProcess() {
  if (!has_ended_) KillAndWait();
}

bool WorkerProcess::HasHungUp() const {
  pollfd readable{.fd = socket(), .events = POLLIN, .revents = 0};
  return poll(&readable, 1, 0) > 0;
}

int WorkerProcess::KillAndWait() {
  has_ended_ = true;
  kill(pid_, SIGKILL);
  int status = 0;
  waitpid(pid_, &status, 0);
  return status;
}

std::string WorkerProcess::ReadStderr() const {
  constexpr size_t kMostLoggedBytes = 1024;
  std::string text(kMostLoggedBytes, '\0');
  text.resize(std::max<ssize_t>(0, read(stderr_.ours, text.data(), text.size())));
  return text;
}

}  // namespace mechc::server
