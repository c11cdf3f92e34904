// The command `mechc load`.

#include <csignal>

#include <absl/synchronization/mutex.h>
#include <fmt/format.h>
#include <grpcpp/support/validate_service_config.h>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/json.h"
#include "client/cli/load/mix.h"
#include "client/cli/load/report.h"
#include "client/cli/status_line.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

constexpr double kDefaultSeconds = 10;
constexpr double kNoEndSeconds = 1e9;
constexpr int kClosedLoopConcurrency = 64;
constexpr int kOpenLoopConcurrency = 1000;

std::atomic<bool> is_interrupted = false;

// The first signal ends the run with a report, and a second ends the program.
void CatchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { is_interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

grpc::ChannelArguments ArgumentsFor(const LoadOptions& options) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, options.service_config.empty() ? 0 : 1);
  if (options.service_config.empty()) return arguments;

  const std::string config = JsonFile(options.service_config).Text();
  if (const std::string fault = grpc::experimental::ValidateServiceConfigJSON(config);
      !fault.empty()) {
    throw WrongUsage(fmt::format("{} is not a service config: {}", options.service_config, fault));
  }
  arguments.SetServiceConfigJSON(config);
  return arguments;
}

load::Plan PlanOf(const LoadOptions& options, double timeout_s) {
  const int usual_concurrency = options.rate ? kOpenLoopConcurrency : kClosedLoopConcurrency;
  return {
      .channels = {},
      .mix = MixOf(options),
      .seed = options.seed,
      .concurrency = options.concurrency.value_or(usual_concurrency),
      .rate = options.rate,
      .warm_up_s = options.warm_up_s,
      .duration_s = options.duration_s.value_or(options.calls ? kNoEndSeconds : kDefaultSeconds),
      .calls = options.calls.value_or(std::numeric_limits<int64_t>::max()),
      .timeout_s = timeout_s};
}

load::Result RunWithProgress(const load::Plan& plan) {
  const StatusLine status;
  CatchInterrupts();
  return load::Run(plan, is_interrupted, [&](double seconds, const load::Tally& latest) {
    status.Show(ProgressLine(seconds, latest));
  });
}

}  // namespace

void RunLoad(const CommandLine& line) {
  // Debian's Abseil detects deadlocks by default, which slows each of gRPC's locks.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const LoadOptions& options = line.load;
  load::Plan plan = PlanOf(options, line.timeout_s);
  const grpc::ChannelArguments arguments = ArgumentsFor(options);
  const auto connect = [&] { return Connection(line, /*needs_worker=*/false, arguments); };
  const Connection first = connect();
  const auto catalogue =
      first.Call(&v1::GeometryService::Stub::ListProfiles, v1::ListProfilesRequest());
  AddProfiles(options, catalogue, plan.mix);
  plan.channels.push_back(first.channel());
  while (std::ssize(plan.channels) < options.connections) {
    plan.channels.push_back(connect().channel());
  }

  LoadReport report{line.endpoint, catalogue.release(), plan, RunWithProgress(plan), {}};
  report.missed = Missed(options, report.result);
  if (is_interrupted) report.missed.emplace_back("the run was interrupted");
  if (line.json) {
    PrintLoadJson(report);
  } else {
    PrintLoadTables(report);
  }
  if (report.missed.empty()) return;
  std::fflush(stdout);
  throw Failure(ExitCode::kFailed, fmt::format("{}", fmt::join(report.missed, "; ")));
}

}  // namespace mechc::cli
