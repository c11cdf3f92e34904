#include "tests/acceptance/suite/service.h"

#include <fmt/format.h>

#include "client/common/failure.h"
#include "client/common/rejection.h"

namespace mechc::acceptance {
namespace {

std::string Describe(const grpc::Status& status) {
  if (status.ok()) return "the call succeeded";
  return fmt::format("the call failed with {}: {:?}", CodeName(status), status.error_message());
}

}  // namespace

std::string Service::Connect(const std::string& endpoint, const TlsOptions& tls, double timeout_s) {
  timeout_s_ = timeout_s;
  stub_ = std::make_unique<Stub>(ConnectToReplicas(endpoint, tls, DeadlineIn(timeout_s)));
  v1::ListProfilesResponse catalogue;
  if (const auto status = Call(&Stub::ListProfiles, {}, catalogue); !status.ok()) {
    const std::string cause = status.error_code() == grpc::UNIMPLEMENTED
                                  ? "it is a health port, or some other gRPC service"
                                  : Describe(status);
    throw Failure(ExitCode::kUnreachable,
                  fmt::format("{} does not answer ListProfiles; {}", endpoint, cause));
  }
  return catalogue.release();
}

testing::AssertionResult HasCode(const grpc::Status& status, grpc::StatusCode expected) {
  if (status.error_code() == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << Describe(status);
}

}  // namespace mechc::acceptance
