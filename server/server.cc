#include "server/server.h"

#include <stdexcept>

#include <fmt/format.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>

#include "server/telemetry/log.h"
#include "server/transport/credentials.h"
#include "server/transport/rpc_thread.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;

// For clients to hear that we are going. Streams that stay open, such as a health Watch, end then.
constexpr auto kGoodbyeTime = 250ms;

// For a new connection's greeting, and for the answer to a ping.
constexpr double kMostAnswerSeconds = 20;
// An idle client of gRPC looks at its socket only every 5 s.
constexpr double kLeastPingSeconds = 7;
// gRPC gives each open stream of reflection a thread.
constexpr int kMostReflectionThreads = 64;

int Milliseconds(double seconds) { return static_cast<int>(std::ceil(seconds * 1000)); }

void DropSilentConnections(grpc::ServerBuilder& builder, double stall_timeout_s) {
  const double answer_s = std::min(stall_timeout_s, kMostAnswerSeconds);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, Milliseconds(answer_s));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, Milliseconds(stall_timeout_s));
  // Linux also holds a socket to this, if it is full and nothing is read from it.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS,
                             Milliseconds(std::max(answer_s, kLeastPingSeconds)));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
}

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
  for (const auto& queue : queues_) rpc_threads_.push_back(ServeApi(runtime_, health_, *queue));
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
  if (options_.max_connection_age_s > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               Milliseconds(options_.max_connection_age_s));
  }
  builder.RegisterService(&runtime_.service).RegisterService(&health_);
  for (int i = 0; i < options_.rpc_threads; ++i) queues_.push_back(builder.AddCompletionQueue());
  return Listen(builder, "--listen", options_.listen, credentials_);
}

// Kubernetes' gRPC probes have no client certificate, and in most versions no TLS.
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
  // Otherwise a second server would share the port in silence.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(options_.max_request_bytes);
  // gRPC takes in a whole message before it looks at the size (grpc#43012). Only this stops it.
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(runtime_.buffers.limit()).SetMaxThreads(kMostReflectionThreads));
  DropSilentConnections(builder, options_.stall_timeout_s);
  auto listener = builder.BuildAndStart();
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
    std::this_thread::sleep_for(5ms);
  }
  if (const int calls = runtime_.unsent_replies; calls > 0) {
    Log(LogLevel::kWarning, "the grace period is over", {{"calls_dropped", calls}});
  }

  runtime_.intake.Close();
  const auto end_of_goodbyes = std::chrono::system_clock::now() + kGoodbyeTime;
  for (const auto& listener : listeners_) listener->Shutdown(end_of_goodbyes);
  rpc_threads_.clear();
  Log(LogLevel::kInfo, "stopped");
}

}  // namespace mechc::server
