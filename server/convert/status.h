#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <grpcpp/support/status.h>

#include "core/rejection/rejection.h"
#include "mechc/v1/rejection.pb.h"

// The one place where an outcome becomes a gRPC status.
namespace mechc::server {

void ToProto(const Rejection& rejection, v1::Rejection& message);

// INVALID_ARGUMENT, cut so that the message and the details fit a default client's trailers.
grpc::Status RejectedStatus(const Rejection& rejection);

Rejection Malformed(std::string_view request_type);

grpc::Status QueueFullStatus(std::string_view queue);
grpc::Status UnreadRepliesStatus();
grpc::Status StalledStatus(double limit_s);
// The `remedies` are ways to ask for less, and `sizes` says what takes the room.
grpc::Status ReplyTooLargeStatus(size_t bytes, size_t limit, std::vector<std::string> remedies,
                                 const std::vector<std::string>& sizes = {});
// In these two, `activity` is the step that was stopped, or is empty.
grpc::Status ExpiredStatus(std::string_view activity = "");
grpc::Status JobTooLongStatus(double limit_s, std::string_view activity);
// `what` follows "the server".
grpc::Status NoWorkerStatus(std::string_view what);
grpc::Status DrainingStatus();
grpc::Status InternalStatus();

}  // namespace mechc::server
