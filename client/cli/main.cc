#include <cstdio>

#include <fmt/format.h>

#include "client/cli/commands.h"
#include "client/cli/failure.h"

namespace mechc::cli {
namespace {

void Run(const CommandLine& line) {
  if (!line.help.empty()) {
    fmt::print("{}\n", line.help);
    return RunProfiles(line);
  }
  switch (line.command) {
    case CommandLine::Command::kProfiles:
      return RunProfiles(line);
    case CommandLine::Command::kSection:
      return RunSection(line);
    case CommandLine::Command::kMember:
      return RunMember(line);
    case CommandLine::Command::kHealth:
      return RunHealth(line);
  }
}

int Report(const std::exception& error, ExitCode code) {
  // A rejection is the service's own sentence, and stands alone.
  std::fprintf(stderr, "%s%s\n", code == ExitCode::kRejected ? "" : "mechc: ", error.what());
  return static_cast<int>(code);
}

}  // namespace
}  // namespace mechc::cli

int main(int argc, char** argv) {
  using namespace mechc::cli;
  try {
    if (const auto line = ParseCommandLine(argc, argv)) Run(*line);
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return static_cast<int>(ExitCode::kDone);
  } catch (const Failure& failure) {
    return Report(failure, failure.code());
  } catch (const std::exception& error) {
    return Report(error, ExitCode::kFailed);
  }
}
