// Builds every gRPC status that GeometryService sends, with its message and its details.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <grpcpp/support/status.h>

#include "core/rejection/rejection.h"
#include "mechc/v1/rejection.pb.h"

namespace mechc::server {

void ToProto(const Rejection& rejection, v1::Rejection& message);

// Returns INVALID_ARGUMENT. Violations are left out until the rest fit a default client's trailers.
grpc::Status RejectedStatus(const Rejection& rejection);

// Returns the rejection for bytes that do not parse as a message of this type.
Rejection Malformed(std::string_view request_type);

grpc::Status QueueFullStatus(std::string_view queue);
grpc::Status UnreadRepliesStatus();
grpc::Status StalledStatus(double limit_s);
// The `remedies` are ways to ask for less, and `sizes` says what takes the room.
grpc::Status ReplyTooLargeStatus(size_t bytes, size_t limit, std::vector<std::string> remedies,
                                 const std::vector<std::string>& sizes = {});
// The `activity` of ExpiredStatus and JobTooLongStatus names the work that was stopped, if known.
grpc::Status ExpiredStatus(std::string_view activity = "");
grpc::Status JobTooLongStatus(double limit_s, std::string_view activity);
// The message is "the server " and then `what`.
grpc::Status NoWorkerStatus(std::string_view what);
grpc::Status DrainingStatus();
grpc::Status InternalStatus();

}  // namespace mechc::server
