#include "client/load/call.h"

#include <fmt/format.h>

#include "client/common/rejection.h"
#include "client/load/checks.h"

namespace mechc::load {

Outcome Call::Judge(std::string& example) {
  const grpc::StatusCode code = status.error_code();
  Outcome outcome{test.kind->id, Outcome::kGood, CodeName(status), ""};
  if (code != grpc::OK && code != grpc::INVALID_ARGUMENT) {
    outcome.verdict = Outcome::kFailed;
    outcome.reason = ReasonIn(status);
    example = status.error_message();
    return outcome;
  }
  std::optional<std::string> fault;
  if (status.ok() == test.MustBeRejected()) {
    fault = status.ok() ? "it was not rejected" : "it was rejected: " + status.error_message();
  } else if (test.is_checked) {
    fault = FaultIn(status, reply, test);
  }
  if (fault) {
    constexpr size_t kMostRequestText = 400;
    outcome.verdict = Outcome::kWrong;
    example = fmt::format("{}; asked: {:.{}}", *fault, test.request->ShortDebugString(),
                          kMostRequestText);
  }
  return outcome;
}

}  // namespace mechc::load
