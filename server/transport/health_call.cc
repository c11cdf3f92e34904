#include "server/transport/health_call.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include "server/convert/status.h"

namespace mechc::server {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

grpc::ByteBuffer ReplyOf(HealthCheckResponse::ServingStatus health) {
  HealthCheckResponse response;
  response.set_status(health);
  const grpc::Slice bytes(response.SerializeAsString());
  return {&bytes, 1};
}

}  // namespace

std::unique_ptr<Stream> HealthCall::Successor() const {
  return std::make_unique<HealthCall>(door_);
}

void HealthCall::Start() {
  HealthCheckRequest request;
  if (!grpc::SerializationTraits<HealthCheckRequest>::Deserialize(&request_, &request).ok()) {
    return Send(RejectedStatus(Malformed(request.GetTypeName())));
  }
  is_known_service_ = request.service().empty() ||
                      request.service() == door_.runtime.service.descriptor().full_name();
  const bool is_watch = door_.service.descriptor().method(door_.method)->server_streaming();
  if (is_watch) return OnRound();
  if (!is_known_service_) return Send({grpc::NOT_FOUND, "service name unknown"});
  Send(grpc::Status::OK, ReplyOf(Health()));
}

// Only a Watch lasts until a round.
void HealthCall::OnRound() {
  if (has_caller_left_) return Send(grpc::Status::CANCELLED);
  const Response::ServingStatus health = Health();
  if (health != last_told_ && TryWrite(ReplyOf(health))) last_told_ = health;
}

HealthCheckResponse::ServingStatus HealthCall::Health() const {
  if (!is_known_service_) return Response::SERVICE_UNKNOWN;
  return door_.runtime.is_serving ? Response::SERVING : Response::NOT_SERVING;
}

}  // namespace mechc::server
