// Builds every gRPC status that GeometryService sends, with its message and its details.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <grpcpp/support/status.h>

#include "core/rejection/rejection.h"
#include "mechc/v1/rejection.pb.h"

namespace mechc::server {

// Thrown for a reply that is past its call's limit.
struct ReplyTooLarge : std::exception {
  ReplyTooLarge(size_t size, std::vector<std::string> ways, std::vector<std::string> notes = {})
      : bytes(size), remedies(std::move(ways)), sizes(std::move(notes)) {}

  size_t bytes;
  std::vector<std::string> remedies;  // These are other ways to ask, each of which would fit.
  std::vector<std::string> sizes;     // These say what takes the room.
  bool is_forecast = false;           // True if `bytes` is judged from a sample of a batch.
};

void ToProto(const Rejection& rejection, v1::Rejection& message);

// Turns a status into the rejection of one section among many. If the status is not a rejection
// itself, its reason and message are blamed on `parameter`.
void ToProto(const grpc::Status& status, std::string_view parameter, v1::Rejection& message);

// Returns INVALID_ARGUMENT. Violations are left out until the rest fit a default client's trailers.
grpc::Status RejectedStatus(const Rejection& rejection);

// Returns the rejection for bytes that do not parse as a message of this type.
Rejection Malformed(std::string_view request_type);

grpc::Status QueueFullStatus(std::string_view queue);
grpc::Status UnreadRepliesStatus();
grpc::Status StalledStatus(double limit_s);
// The `flag` is the one that sets the limit.
grpc::Status ReplyTooLargeStatus(const ReplyTooLarge& reply, size_t limit, std::string_view flag);
// The `activity` of ExpiredStatus and JobTooLongStatus names the work that was stopped, if known.
grpc::Status ExpiredStatus(std::string_view activity = "");
grpc::Status JobTooLongStatus(double limit_s, std::string_view activity);
// Refuses a batch of `count` sections, which needs more time than its caller has left.
grpc::Status DeadlineTooShortStatus(size_t count, double needed_s, double allowed_s);
// The message is "the server " and then `what`.
grpc::Status NoWorkerStatus(std::string_view what);
grpc::Status DrainingStatus();
grpc::Status InternalStatus();

}  // namespace mechc::server
