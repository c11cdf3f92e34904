#include "server/server.h"

#include <stdexcept>

#include <fmt/format.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>

#include "server/handlers/handlers.h"
#include "server/telemetry/log.h"
#include "server/transport/listener.h"
#include "server/transport/rpc_thread.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;

// How long clients have to learn that the server is stopping. Streams that stay open, such as a
// health Watch, are ended after this time.
constexpr auto kShutdownNoticeTime = 250ms;
// How often a draining server checks whether its last reply has been sent.
constexpr auto kDrainPollInterval = 5ms;

std::runtime_error CannotListen(std::string_view flag, std::string_view address) {
  return std::runtime_error(fmt::format(
      "cannot listen on {} ({}): it is in use, or is not an address that this process may bind",
      address, flag));
}

std::string WithPort(const std::string& address, int port) {
  if (address.starts_with("unix") || !address.ends_with(":0")) return address;
  return fmt::format("{}:{}", address.substr(0, address.rfind(':')), port);
}

std::string Security(const Options& options) {
  if (options.tls_cert.empty()) return "plaintext";
  return options.tls_client_ca.empty() ? "tls" : "mutual-tls";
}

}  // namespace

Server::Server(Options options)
    : options_(std::move(options)), credentials_(Credentials(options_)), runtime_(options_) {
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  const std::string metrics_address = StartMetrics();
  const std::string address = StartGrpc();
  const std::string health_address = StartHealth();
  for (const auto& queue : queues_) {
    rpc_threads_.push_back(ServeApi(GeometryApi(), runtime_, health_, *queue));
  }
  if (probes_queue_) rpc_threads_.push_back(ServeProbes(runtime_, probes_health_, *probes_queue_));
  Log(LogLevel::kInfo, "serving",
      {{"listen", address},
       {"metrics_listen", metrics_address},
       {"health_listen", health_address},
       {"security", Security(options_)},
       {"release", MECHC_RELEASE},
       {"rpc_threads", options_.rpc_threads},
       {"job_threads", options_.job_threads},
       {"workers", options_.workers}});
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
  grpc::ServerBuilder builder;
  LimitConnectionAge(builder, options_.max_connection_age_s);
  builder.RegisterService(&runtime_.service).RegisterService(&health_);
  for (int i = 0; i < options_.rpc_threads; ++i) queues_.push_back(builder.AddCompletionQueue());
  return Listen(builder, "--listen", options_.listen, credentials_);
}

// Health may have a plain-text port of its own, because Kubernetes' gRPC probes have no client
// certificate, and in most versions no TLS.
std::string Server::StartHealth() {
  if (options_.health_listen == Options::kOff) return options_.health_listen;
  grpc::ServerBuilder builder;
  builder.RegisterService(&probes_health_);
  probes_queue_ = builder.AddCompletionQueue();
  return Listen(builder, "--health-listen", options_.health_listen,
                grpc::InsecureServerCredentials());
}

std::string Server::Listen(grpc::ServerBuilder& builder, std::string_view flag,
                           const std::string& address,
                           const std::shared_ptr<grpc::ServerCredentials>& credentials) {
  int port = 0;
  builder.AddListeningPort(address, credentials, &port);
  auto listener = StartListener(builder, options_, runtime_.buffers.limit());
  if (!listener) throw CannotListen(flag, address);
  listeners_.push_back(std::move(listener));
  return WithPort(address, port);
}

Server::~Server() {
  runtime_.is_serving = false;
  Log(LogLevel::kInfo, "draining");
  std::this_thread::sleep_for(Seconds(options_.drain_delay_s));

  // gRPC's own shutdown would wait out the whole grace period for any open health Watch.
  runtime_.is_draining = true;
  const auto end_of_grace = std::chrono::steady_clock::now() + Seconds(options_.grace_period_s);
  while (runtime_.unsent_replies > 0 && std::chrono::steady_clock::now() < end_of_grace) {
    std::this_thread::sleep_for(kDrainPollInterval);
  }
  if (const int calls = runtime_.unsent_replies; calls > 0) {
    Log(LogLevel::kWarning, "the grace period is over", {{"calls_dropped", calls}});
  }

  runtime_.accept_gate.Close();
  const auto end_of_notice = std::chrono::system_clock::now() + kShutdownNoticeTime;
  for (const auto& listener : listeners_) listener->Shutdown(end_of_notice);
  rpc_threads_.clear();
  Log(LogLevel::kInfo, "stopped");
}

}  // namespace mechc::server
