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

std::unique_ptr<Stream> HealthCall::NewForSameMethod() const {
  return std::make_unique<HealthCall>(method_);
}

void HealthCall::Start() {
  HealthCheckRequest request;
  if (!grpc::SerializationTraits<HealthCheckRequest>::Deserialize(&request_, &request).ok()) {
    return Send(RejectedStatus(Malformed(request.GetTypeName())));
  }
  is_known_service_ = request.service().empty() ||
                      request.service() == method_.runtime.service.descriptor().full_name();
  if (method_.IsStreamed()) return OnTick();
  if (!is_known_service_) return Send({grpc::NOT_FOUND, "service name unknown"});
  Send(grpc::Status::OK, ReplyOf(Health()));
}

// A Watch sends the status whenever it has changed. A Check never lasts until a tick.
void HealthCall::OnTick() {
  if (has_caller_left_) return Send(grpc::Status::CANCELLED);
  const Response::ServingStatus health = Health();
  if (health == last_sent_ || is_writing()) return;
  Write(ReplyOf(health));
  last_sent_ = health;
}

HealthCheckResponse::ServingStatus HealthCall::Health() const {
  if (!is_known_service_) return Response::SERVICE_UNKNOWN;
  return method_.runtime.is_serving ? Response::SERVING : Response::NOT_SERVING;
}

}  // namespace mechc::server
