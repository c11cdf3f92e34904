// Serves Check and Watch of grpc.health.v1 from our own completion queues. gRPC's own health
// service polls the sockets from threads of its own, which slows every other call.
#pragma once

#include <optional>

#include "grpc/health/v1/health.pb.h"
#include "server/transport/stream.h"

namespace mechc::server {

class HealthCall final : public Stream {
 public:
  using Stream::Stream;

  std::unique_ptr<Stream> NewForSameMethod() const override;

 private:
  using Response = grpc::health::v1::HealthCheckResponse;

  void Start() override;
  void OnTick() override;
  Response::ServingStatus Health() const;

  bool is_known_service_ = false;
  std::optional<Response::ServingStatus> last_sent_;
};

}  // namespace mechc::server
