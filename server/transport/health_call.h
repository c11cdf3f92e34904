#pragma once

#include <optional>

#include "grpc/health/v1/health.pb.h"
#include "server/transport/stream.h"

namespace mechc::server {

// A Check or a Watch of grpc.health.v1. gRPC's own service polls the sockets from threads of its
// own, which slows every other call.
class HealthCall final : public Stream {
 public:
  using Stream::Stream;

  std::unique_ptr<Stream> Successor() const override;

 private:
  using Response = grpc::health::v1::HealthCheckResponse;

  void Start() override;
  void OnRound() override;
  Response::ServingStatus Health() const;

  bool is_known_service_ = false;
  std::optional<Response::ServingStatus> last_told_;
};

}  // namespace mechc::server
