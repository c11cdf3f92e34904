// mechc: the command line of the service.

#include "client/cli/command_line.h"
#include "client/common/failure.h"

int main(int argc, char** argv) {
  using namespace mechc::cli;
  return mechc::ExitCodeOf("mechc", [&] {
    if (const auto line = ParseCommandLine(argc, argv)) line->run(*line);
    return mechc::ExitCode::kDone;
  });
}
