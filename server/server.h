// The whole server: GeometryService, with health, reflection and metrics.
#pragma once

#include <memory>
#include <thread>
#include <vector>

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <prometheus/exposer.h>

#include "server/options.h"
#include "server/transport/runtime.h"

namespace mechc::server {

// The constructor starts serving, and throws std::runtime_error if it cannot listen or cannot use
// a PEM file. The destructor lets the calls in flight finish, and then stops.
class Server {
 public:
  explicit Server(Options options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

 private:
  static constexpr const char* kHealthService = "grpc.health.v1.Health";

  // Each of these four returns the address in use, with the real port in place of a port of 0.
  std::string StartMetrics();
  std::string StartGrpc();
  std::string StartHealth();
  std::string Listen(grpc::ServerBuilder& builder, std::string_view flag,
                     const std::string& address,
                     const std::shared_ptr<grpc::ServerCredentials>& credentials);

  Options options_;
  std::shared_ptr<grpc::ServerCredentials> credentials_;
  Runtime runtime_;
  std::unique_ptr<prometheus::Exposer> exposer_;
  RawService health_{kHealthService};
  RawService probes_health_{kHealthService};  // A service belongs to one listener.
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  std::unique_ptr<grpc::ServerCompletionQueue> probes_queue_;
  std::vector<std::unique_ptr<grpc::Server>> listeners_;  // One for each gRPC port.
  std::vector<std::jthread> rpc_threads_;
};

}  // namespace mechc::server
