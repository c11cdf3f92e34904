#include <csignal>
#include <cstdlib>

#include <absl/synchronization/mutex.h>
#include <grpc/grpc.h>
#include <malloc.h>

#include "server/options.h"
#include "server/server.h"
#include "server/telemetry/log.h"
#include "server/transport/grpc_guards.h"

int main(int argc, char** argv) try {
  using namespace mechc::server;

  const auto parsed = ParseOptions(argc, argv);
  if (const auto* exit_code = std::get_if<ExitCode>(&parsed)) return exit_code->value;
  const auto& options = std::get<Options>(parsed);
  ConfigureLog(options.log_level);

  // Blocked before any thread starts, so that they reach only the wait below.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // A log collector that goes away must not take the service with it.
  std::signal(SIGPIPE, SIG_IGN);
  // A parent may have left it ignored, and then nobody could tell how a worker had ended.
  std::signal(SIGCHLD, SIG_DFL);
  // Debian leaves it on, and it puts a lock that all threads share inside each of gRPC's own.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // By default glibc gives back the top of its heap after each burst, and faults it in for the
  // next.
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  GuardGrpc(options.max_request_bytes);
  // Never undone: once a write has blocked, gRPC's own teardown waits 10 s for an idle poller.
  grpc_init();

  const Server server(options);
  // Left to itself, glibc keeps most of the memory that a burst of calls has freed.
  const timespec pause{.tv_sec = 2, .tv_nsec = 0};
  while (sigtimedwait(&stop_signals, nullptr, &pause) < 0) malloc_trim(0);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  mechc::server::Log(mechc::server::LogLevel::kError, error.what());
  return EXIT_FAILURE;
}
