#include "server/server.h"

#include <stdexcept>

#include <fmt/format.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_builder.h>

#include "server/log.h"
#include "server/rpc_thread.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;

// For clients to hear that we are going. Streams that stay open, such as a health Watch, end then.
constexpr auto kGoodbyeTime = 250ms;

std::runtime_error CannotListen(std::string_view flag, std::string_view address) {
  return std::runtime_error(fmt::format(
      "cannot listen on {} ({}): it is in use, or is not an address that this process may bind",
      address, flag));
}

std::string WithPort(const std::string& address, int port) {
  if (address.starts_with("unix") || !address.ends_with(":0")) return address;
  return fmt::format("{}:{}", address.substr(0, address.rfind(':')), port);
}

}  // namespace

Server::Server(Options options) : options_(std::move(options)), runtime_(options_) {
  const std::string metrics_address = StartMetrics();
  const std::string address = StartGrpc();
  Log(LogLevel::kInfo, "serving",
      {{"listen", address},
       {"metrics_listen", metrics_address},
       {"release", MECHC_RELEASE},
       {"rpc_threads", options_.rpc_threads},
       {"job_threads", options_.job_threads}});
}

std::string Server::StartMetrics() {
  if (options_.metrics_listen == Options::kOff) return options_.metrics_listen;
  try {
    exposer_ = std::make_unique<prometheus::Exposer>(options_.metrics_listen);
  } catch (const std::exception&) {
    throw CannotListen("--metrics-listen", options_.metrics_listen);
  }
  exposer_->RegisterCollectable(runtime_.metrics.registry());
  return WithPort(options_.metrics_listen, exposer_->GetListeningPorts().front());
}

std::string Server::StartGrpc() {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(options_.listen, grpc::InsecureServerCredentials(), &port);
  // Otherwise a second server would share the port in silence.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  if (options_.max_connection_age_s > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               static_cast<int>(std::ceil(options_.max_connection_age_s * 1000)));
  }
  builder.SetMaxReceiveMessageSize(options_.max_request_bytes);
  builder.RegisterService(&runtime_.service);
  for (int i = 0; i < options_.rpc_threads; ++i) queues_.push_back(builder.AddCompletionQueue());

  grpc_ = builder.BuildAndStart();
  if (!grpc_) throw CannotListen("--listen", options_.listen);
  grpc_->GetHealthCheckService()->SetServingStatus(RawService::Descriptor().full_name(), true);
  for (const auto& queue : queues_) {
    rpc_threads_.emplace_back(ServeQueue, std::ref(runtime_), std::ref(*queue));
  }
  return WithPort(options_.listen, port);
}

Server::~Server() {
  grpc_->GetHealthCheckService()->Shutdown();
  Log(LogLevel::kInfo, "draining");
  std::this_thread::sleep_for(Seconds(options_.drain_delay_s));

  // gRPC's own shutdown would wait out the whole grace period for any open health Watch.
  runtime_.is_draining = true;
  const auto end_of_grace = std::chrono::steady_clock::now() + Seconds(options_.grace_period_s);
  while (runtime_.unsent_replies > 0 && std::chrono::steady_clock::now() < end_of_grace) {
    std::this_thread::sleep_for(5ms);
  }
  if (const int calls = runtime_.unsent_replies; calls > 0) {
    Log(LogLevel::kWarning, "the grace period is over", {{"calls_dropped", calls}});
  }

  grpc_->Shutdown(std::chrono::system_clock::now() + kGoodbyeTime);
  runtime_.is_abandoned = true;
  rpc_threads_.clear();
  Log(LogLevel::kInfo, "stopped");
}

}  // namespace mechc::server
