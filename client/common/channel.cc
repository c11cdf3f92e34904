#include "client/common/channel.h"

#include <limits>

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/time/time.h>
#include <fmt/format.h>
#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>

#include "client/common/failure.h"
#include "client/common/service_config.h"
#include "core/rejection/number_mistakes.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "tls/pem.h"

namespace mechc {
namespace {

using Clock = std::chrono::system_clock;

constexpr double kMostConnectSeconds = 5;
constexpr int kMostTimeoutSeconds = 1'000'000;

bool UsesTls(const TlsOptions& options) {
  return options.tls || !options.ca_cert.empty() || !options.client_cert.empty() ||
         !options.server_name.empty();
}

std::shared_ptr<grpc::ChannelCredentials> Credentials(const TlsOptions& options) try {
  if (!UsesTls(options)) return grpc::InsecureChannelCredentials();
  grpc::SslCredentialsOptions ssl;
  if (!options.ca_cert.empty()) {
    ssl.pem_root_certs = tls::ReadAuthorities({"--ca-cert", options.ca_cert});
  }
  if (!options.client_cert.empty()) {
    const tls::Identity identity = tls::ReadIdentity({"--client-cert", options.client_cert},
                                                     {"--client-key", options.client_key});
    ssl.pem_cert_chain = identity.certificate_chain;
    ssl.pem_private_key = identity.private_key;
  }
  return grpc::SslCredentials(ssl);
} catch (const tls::BadPemFile& error) {
  throw WrongUsage(error.what());
}

// gRPC tells why a channel has failed only to a call, so this makes one.
std::string CauseOfFailure(const std::shared_ptr<grpc::Channel>& channel) {
  grpc::ClientContext context;
  context.set_deadline(DeadlineIn(1));
  grpc::health::v1::HealthCheckResponse unused;
  return grpc::health::v1::Health::Stub(channel).Check(&context, {}, &unused).error_message();
}

Failure Unreachable(const std::string& endpoint, const std::string& advice) {
  return {ExitCode::kUnreachable, fmt::format("nothing answers at {}; {}", endpoint, advice)};
}

std::string AdviceOn(const std::string& cause, const TlsOptions& options) {
  const char* advice =
      UsesTls(options)
          ? "check that it serves TLS, that --ca-cert and --server-name fit its certificate, and "
            "that it accepts --client-cert"
          : "start mechc-server there, check --endpoint and MECHC_ENDPOINT, or add --tls if it "
            "serves TLS";
  return fmt::format("{} ({})", advice, cause);
}

// gRPC would look a URL up as a host's name, and wrap a port past 65535 around.
void CheckEndpoint(const std::string& endpoint) {
  for (const char* scheme : {"http://", "https://", "grpc://", "grpcs://", "tcp://"}) {
    if (absl::StartsWithIgnoreCase(endpoint, scheme)) {
      throw Unreachable(endpoint, fmt::format("give HOST:PORT, without {}", scheme));
    }
  }
  uint64_t port = 0;
  if (!endpoint.starts_with("unix") &&
      absl::SimpleAtoi(endpoint.substr(endpoint.rfind(':') + 1), &port) && port > UINT16_MAX) {
    throw Unreachable(endpoint, "a port is at most 65535");
  }
}

// docs/how-to/deploy.md explains these figures, and the Python client has them too.
void FollowReplicas(grpc::ChannelArguments& arguments) {
  // With the pool that channels share by default, a new channel would reuse an old connection.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // These waits are shorter than one call's retries, so a call finds a replica that has just come.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 300);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 300);
  // Despite its name, this limits a handshake's time.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  // A silent replica is pinged, and left if it does not answer. The answer gets the larger share
  // of the time, because an idle client reads its socket only every 5 s.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 3000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 7000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // By default, a request of over 256 KiB is never sent again.
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, std::numeric_limits<int>::max());
}

}  // namespace

void AddTlsOptions(CLI::App& app, TlsOptions& options) {
  app.add_flag("--tls", options.tls, "Connect with TLS, which the next four imply")
      ->envname("MECHC_TLS");
  app.add_option("--ca-cert", options.ca_cert, "Authorities to trust, in place of the system's")
      ->type_name("PEM")
      ->envname("MECHC_CA_CERT");
  auto* certificate = app.add_option("--client-cert", options.client_cert, "A certificate to show")
                          ->type_name("PEM")
                          ->envname("MECHC_CLIENT_CERT");
  auto* key = app.add_option("--client-key", options.client_key, "That certificate's private key")
                  ->type_name("PEM")
                  ->envname("MECHC_CLIENT_KEY");
  certificate->needs(key);
  key->needs(certificate);
  app.add_option("--server-name", options.server_name,
                 "The name in the server's certificate, if not the endpoint's host")
      ->type_name("NAME")
      ->envname("MECHC_SERVER_NAME");
}

void AddTimeoutOption(CLI::App& app, double& timeout_s) {
  const auto to_seconds = [](std::string& text) -> std::string {
    const std::string typed = absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" ", ""}});
    double seconds = 0;
    if (absl::Duration time; absl::ParseDuration(typed, &time)) {
      seconds = absl::ToDoubleSeconds(time);
    } else if (!absl::SimpleAtod(text, &seconds)) {
      return fmt::format("{:?} is not a time such as 30, 30s or 5m{}", text, MistakeInNumber(text));
    }
    text = fmt::to_string(seconds);
    return seconds > 0 && seconds <= kMostTimeoutSeconds
               ? ""
               : fmt::format("must be over 0 and at most {} seconds", kMostTimeoutSeconds);
  };
  app.add_option("--timeout", timeout_s,
                 "How long to wait for an answer, in seconds or as 90s or 5m")
      ->type_name("TIME")
      ->transform(CLI::Validator(to_seconds, ""))
      ->capture_default_str();
}

Clock::time_point DeadlineIn(double seconds) {
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

std::shared_ptr<grpc::Channel> Connect(const std::string& endpoint, const TlsOptions& options,
                                       Clock::time_point deadline,
                                       grpc::ChannelArguments arguments) {
  CheckEndpoint(endpoint);
  // gRPC's log is silenced, so that the user sees only our own message about a failure.
  gpr_set_log_function([](gpr_log_func_args*) {});
  arguments.SetMaxReceiveMessageSize(-1);  // Only the server limits the size of a reply.
  FollowReplicas(arguments);
  if (endpoint.starts_with("unix-abstract:")) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  if (!options.server_name.empty()) arguments.SetSslTargetNameOverride(options.server_name);
  auto channel = grpc::CreateCustomChannel(endpoint, Credentials(options), arguments);

  const auto give_up = std::min(deadline, DeadlineIn(kMostConnectSeconds));
  for (auto state = channel->GetState(true); state != GRPC_CHANNEL_READY;
       state = channel->GetState(true)) {
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE) {
      throw Unreachable(endpoint, AdviceOn(CauseOfFailure(channel), options));
    }
    if (!channel->WaitForStateChange(state, give_up)) {
      throw Unreachable(endpoint, AdviceOn("the connection timed out", options));
    }
  }
  return channel;
}

std::shared_ptr<grpc::Channel> ConnectToReplicas(const std::string& endpoint,
                                                 const TlsOptions& options,
                                                 Clock::time_point deadline) {
  const auto give_up = std::min(deadline, DeadlineIn(kMostConnectSeconds));
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kServiceConfig);
  try {
    return Connect(endpoint, options, give_up, arguments);
  } catch (const Failure& failure) {
    if (!BlamesHealth(failure.what())) throw;
  }
  arguments.SetInt(GRPC_ARG_INHIBIT_HEALTH_CHECKING, 1);
  return Connect(endpoint, options, give_up, arguments);
}

bool BlamesHealth(const std::string& message) {
  return absl::StrContains(message, "backend unhealthy");
}

}  // namespace mechc
