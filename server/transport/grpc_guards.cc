#include "server/transport/grpc_guards.h"

#include <cerrno>
#include <cstdint>

#include <absl/synchronization/mutex.h>
#include <dlfcn.h>
#include <grpc/grpc.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

namespace {

size_t most_inflated_bytes = SIZE_MAX;

// Returns the library's function that ours of the same name hides.
template <typename Function>
Function* Original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The highest eighth of the file descriptors is reserved for workers and for scrapes of the
// metrics. Linux hands out the lowest free number, so a connection gets one of those only when all
// else is taken.
bool IsReserved(int descriptor) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<rlim_t>(descriptor) >= limit.rlim_cur - limit.rlim_cur / 8;
}

}  // namespace

void mechc::server::InitGrpcWithGuards(size_t max_request_bytes) {
  most_inflated_bytes = max_request_bytes;
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  // Debian's Abseil detects deadlocks by default, which adds one global lock to each lock in gRPC.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // grpc_shutdown is never called. Once a write has blocked, it would wait 10 s for an idle poller.
  grpc_init();
}

// Closes a new connection at once if it took a reserved file descriptor.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc uses reserved names.
extern "C" int accept4(int listener, sockaddr* address, socklen_t* length, int flags) {
  static auto* const accept = Original<decltype(accept4)>("accept4");
  const int connection = accept(listener, address, length, flags);
  if (connection >= 0 && IsReserved(connection)) {
    close(connection);
    errno = EINTR;  // After this error, gRPC accepts the next connection.
    return -1;
  }
  if (connection < 0 && (errno == EMFILE || errno == ENFILE)) errno = EAGAIN;
  return connection;
}

// Stops inflating just past the size limit, so that gRPC refuses the request as too large.
extern "C" int inflate(z_streamp strm, int flush) {
  static auto* const inflate_some = Original<decltype(inflate)>("inflate");
  const int result = inflate_some(strm, flush);
  if (strm->total_out <= most_inflated_bytes) return result;
  strm->avail_in = 0;
  return Z_STREAM_END;
}
