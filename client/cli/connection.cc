#include "client/cli/connection.h"

#include <fmt/format.h>
#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>

#include "client/cli/failure.h"
#include "client/cli/json.h"
#include "google/rpc/status.pb.h"
#include "mechc/v1/rejection.pb.h"

namespace mechc::cli {
namespace {

using Clock = std::chrono::system_clock;

constexpr std::chrono::seconds kMostConnectTime{5};

v1::Rejection RejectionIn(const grpc::Status& status) {
  google::rpc::Status details;
  v1::Rejection rejection;
  if (!details.ParseFromString(status.error_details())) return rejection;
  for (const google::protobuf::Any& detail : details.details()) {
    if (detail.UnpackTo(&rejection)) break;
  }
  return rejection;
}

// One to a line.
std::string Sentences(const v1::Rejection& rejection) {
  std::vector<std::string> lines;
  for (const v1::Violation& violation : rejection.violations()) {
    lines.push_back(violation.message());
  }
  if (rejection.omitted_count() > 0) {
    lines.push_back(fmt::format("and {} more", rejection.omitted_count()));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

Connection::Connection(const CommandLine& line) : endpoint_(line.endpoint), json_(line.json) {
  // A failure is reported once, in our words.
  gpr_set_log_function([](gpr_log_func_args*) {});
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);  // The server's limit is the one in force.
  if (endpoint_.empty()) {
    endpoint_ = private_server_.emplace().endpoint();
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                 std::chrono::duration<double>(line.timeout_s));
  channel_ = grpc::CreateCustomChannel(endpoint_, grpc::InsecureChannelCredentials(), arguments);
  AwaitConnection();
}

// Apart from the call, so that a silent address counts as unreachable and not as a slow answer.
void Connection::AwaitConnection() const {
  const auto give_up = std::min(deadline_, Clock::now() + kMostConnectTime);
  for (auto state = channel_->GetState(true); state != GRPC_CHANNEL_READY;
       state = channel_->GetState(true)) {
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE || !channel_->WaitForStateChange(state, give_up)) {
      throw Failure(ExitCode::kUnreachable,
                    fmt::format("nothing answers at {}; start mechc-server there, or check "
                                "--endpoint and MECHC_ENDPOINT",
                                endpoint_));
    }
  }
}

void Connection::Check(const grpc::Status& status) const {
  if (status.ok()) return;
  if (status.error_code() == grpc::INVALID_ARGUMENT) {
    const v1::Rejection rejection = RejectionIn(status);
    if (json_) PrintJson(rejection);
    throw Failure(ExitCode::kRejected,
                  rejection.violations().empty() ? status.error_message() : Sentences(rejection));
  }
  if (status.error_code() == grpc::UNAVAILABLE) {
    throw Failure(ExitCode::kUnreachable,
                  fmt::format("{} is unavailable: {}", endpoint_, status.error_message()));
  }
  throw Failure(ExitCode::kFailed,
                fmt::format("the call failed with gRPC status {}: {}",
                            static_cast<int>(status.error_code()), status.error_message()));
}

}  // namespace mechc::cli
