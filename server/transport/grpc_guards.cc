#include "server/transport/grpc_guards.h"

#include <cerrno>
#include <cstdint>

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

namespace {

size_t most_inflated_bytes = SIZE_MAX;

template <typename Function>
Function* TheLibrarys(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The last are kept for workers and for scrapes. Linux hands out the lowest number that is free.
bool IsSpare(int descriptor) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<rlim_t>(descriptor) >= limit.rlim_cur - limit.rlim_cur / 8;
}

}  // namespace

void mechc::server::GuardGrpc(size_t max_request_bytes) {
  most_inflated_bytes = max_request_bytes;
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

// Hangs up on a connection that there is no room for.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved.
extern "C" int accept4(int listener, sockaddr* address, socklen_t* length, int flags) {
  static auto* const accept = TheLibrarys<decltype(accept4)>("accept4");
  const int connection = accept(listener, address, length, flags);
  if (connection >= 0 && IsSpare(connection)) {
    close(connection);
    errno = EINTR;  // gRPC then takes the next.
    return -1;
  }
  if (connection < 0 && (errno == EMFILE || errno == ENFILE)) errno = EAGAIN;
  return connection;
}

// Ends a stream just past the limit, so that gRPC then refuses it for its size.
extern "C" int inflate(z_streamp strm, int flush) {
  static auto* const inflate_some = TheLibrarys<decltype(inflate)>("inflate");
  const int result = inflate_some(strm, flush);
  if (strm->total_out <= most_inflated_bytes) return result;
  strm->avail_in = 0;
  return Z_STREAM_END;
}
