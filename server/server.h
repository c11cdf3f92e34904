#pragma once

#include <memory>
#include <thread>
#include <vector>

#include <grpcpp/server.h>
#include <prometheus/exposer.h>

#include "server/options.h"
#include "server/runtime.h"

namespace mechc::server {

// The service with health, reflection and metrics. It serves from its construction, which throws
// std::runtime_error if it cannot listen, and drains in its destructor.
class Server {
 public:
  explicit Server(Options options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

 private:
  // Each returns the address in use, with a port of 0 filled in.
  std::string StartMetrics();
  std::string StartGrpc();

  Options options_;
  Runtime runtime_;
  std::unique_ptr<prometheus::Exposer> exposer_;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  std::unique_ptr<grpc::Server> grpc_;
  std::vector<std::jthread> rpc_threads_;
};

}  // namespace mechc::server
