#include "client/common/failure.h"

#include <cstdio>

namespace mechc {

int ExitCodeOf(const char* program, const std::function<ExitCode()>& work) try {
  const ExitCode code = work();
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return static_cast<int>(code);
} catch (const std::exception& error) {
  const auto* failure = dynamic_cast<const Failure*>(&error);
  const ExitCode code = failure != nullptr ? failure->code() : ExitCode::kFailed;
  // A rejection is printed exactly as the service worded it, without the program's name.
  if (code != ExitCode::kRejected) std::fprintf(stderr, "%s: ", program);
  std::fprintf(stderr, "%s\n", error.what());
  return static_cast<int>(code);
}

}  // namespace mechc
