// mechc-server: sets up the process, and serves until SIGTERM or SIGINT.

#include <csignal>
#include <cstdlib>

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

  // The stop signals are blocked before any thread starts, so that only sigtimedwait receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // The server must survive a log collector that closes its pipe.
  std::signal(SIGPIPE, SIG_IGN);
  // If the parent process left SIGCHLD ignored, waitpid could not tell how a worker had ended.
  std::signal(SIGCHLD, SIG_DFL);
  // With its default thresholds, glibc returns the top of its heap to the system after each burst
  // of calls, and then pays page faults to get it back.
  constexpr int kTrimThresholdBytes = 4 << 20;
  constexpr int kMmapThresholdBytes = 1 << 20;
  mallopt(M_TRIM_THRESHOLD, kTrimThresholdBytes);
  mallopt(M_MMAP_THRESHOLD, kMmapThresholdBytes);
  InitGrpcWithGuards(options.max_request_bytes);

  const Server server(options);
  // Unless it is trimmed now and then, glibc keeps most of the memory that a burst of calls freed.
  const timespec trim_interval{.tv_sec = 2, .tv_nsec = 0};
  while (sigtimedwait(&stop_signals, nullptr, &trim_interval) < 0) malloc_trim(0);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  mechc::server::Log(mechc::server::LogLevel::kError, error.what());
  return EXIT_FAILURE;
}
