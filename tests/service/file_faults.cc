// Preloaded into a program, this logs each fsync and rename, and can make one of them go wrong.
//
// FAULT_LOG names the log. FAULT_SIGNAL is a signal to send at each fsync. A rename onto a file
// called FAULT_NAME fails. With FAULT_NO_EXCHANGE, two names cannot be exchanged, as on NFS.

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

void Log(const char* line) {
  const char* path = secure_getenv("FAULT_LOG");
  if (path == nullptr) return;
  const int log = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  dprintf(log, "%s\n", line);
  close(log);
}

}  // namespace

// The system's headers give these parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int file) {
  Log("fsync");
  if (const char* signal = secure_getenv("FAULT_SIGNAL")) {
    kill(getpid(), static_cast<int>(std::strtol(signal, nullptr, 10)));
  }
  return static_cast<int>(syscall(SYS_fsync, file));
}

extern "C" int renameat2(int from_folder, const char* from, int to_folder, const char* to,
                         unsigned int flags) noexcept {
  const char* name = secure_getenv("FAULT_NAME");
  if (name != nullptr && std::string_view(to).ends_with(name)) {
    errno = EIO;
    return -1;
  }
  if (flags != 0 && secure_getenv("FAULT_NO_EXCHANGE") != nullptr) {
    errno = EINVAL;
    return -1;
  }
  Log("rename");
  return static_cast<int>(syscall(SYS_renameat2, from_folder, from, to_folder, to, flags));
}

extern "C" int rename(const char* from, const char* to) noexcept {
  return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
