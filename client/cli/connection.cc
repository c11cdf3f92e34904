#include "client/cli/connection.h"

#include <thread>

#include <fmt/format.h>
#include <re2/re2.h>

#include "client/cli/json.h"
#include "client/common/failure.h"
#include "client/common/rejection.h"

namespace mechc::cli {
namespace {

// Returns the violations' messages, one on each line.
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

Connection::Connection(const CommandLine& line, bool needs_worker,
                       const std::optional<grpc::ChannelArguments>& arguments)
    : endpoint_(line.endpoint),
      tls_(endpoint_.empty() ? TlsOptions{} : line.tls),
      json_(line.json),
      timeout_s_(line.timeout_s) {
  if (endpoint_.empty()) endpoint_ = private_server_.emplace(needs_worker).endpoint();
  RestartTimeout();
  channel_ = arguments || private_server_
                 ? Connect(endpoint_, tls_, deadline_, arguments.value_or(grpc::ChannelArguments()))
                 : ConnectToReplicas(endpoint_, tls_, deadline_);
}

bool Connection::ReconnectAfter(const grpc::Status& status) const {
  if (status.error_code() != grpc::UNAVAILABLE || !BlamesHealth(status.error_message()))
    return false;
  channel_ = ConnectToReplicas(endpoint_, tls_, deadline_);
  return true;
}

grpc::Status Connection::ParseChunks(const std::string& reply,
                                     google::protobuf::Message& response) {
  if (!reply.empty() && response.ParseFromString(reply)) return grpc::Status::OK;
  return {grpc::INTERNAL, "the server's chunks are not a " + response.GetTypeName()};
}

// These are the figures of deploy/service-config.json.
bool Connection::AwaitRetry(int attempts) const {
  constexpr int kMostAttempts = 5;
  const auto pause = std::chrono::milliseconds(50) * (1 << (attempts - 1));
  if (attempts == kMostAttempts || std::chrono::system_clock::now() + pause >= deadline_)
    return false;
  std::this_thread::sleep_for(pause);
  return true;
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
  if (status.error_code() == grpc::DEADLINE_EXCEEDED && ReasonIn(status).empty()) {
    // Only a status that the server sent has details, and its message names the step.
    const std::string cause =
        status.error_details().empty() ? "the server gave no answer" : status.error_message();
    throw Failure(ExitCode::kFailed,
                  fmt::format("{}; allow more than {} s with --timeout", cause, timeout_s_));
  }
  if (std::string bytes, limit;
      status.error_code() == grpc::RESOURCE_EXHAUSTED &&
      RE2::PartialMatch(status.error_message(), R"(larger than max \((\d+) vs\. (\d+)\))", &bytes,
                        &limit)) {
    throw Failure(
        ExitCode::kFailed,
        fmt::format("the request is {} bytes, past the server's limit of {}{}", bytes, limit,
                    private_server_ ? "" : "; raise its --max-request-bytes, or use no endpoint"));
  }
  throw Failure(ExitCode::kFailed, fmt::format("the call failed with {}: {}", CodeName(status),
                                               status.error_message()));
}

}  // namespace mechc::cli
