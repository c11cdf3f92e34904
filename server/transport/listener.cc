#include "server/transport/listener.h"

#include <cmath>

#include <grpcpp/resource_quota.h>

#include "tls/pem.h"

namespace mechc::server {
namespace {

// The longest wait for a new connection's handshake, and for the answer to a ping.
constexpr double kMostAnswerSeconds = 20;
// The shortest wait for the answer to a ping. An idle gRPC client reads its socket only every 5 s.
constexpr double kLeastPingSeconds = 7;
// A client may ping this often, to learn whether the server has frozen. gRPC's own clients ping at
// most once a second, and by default it would allow one in five minutes.
constexpr double kLeastSecondsBetweenPings = 0.5;
// gRPC gives a thread to each open stream of the reflection service.
constexpr int kMostReflectionThreads = 64;

int Milliseconds(double seconds) { return static_cast<int>(std::ceil(seconds * 1000)); }

void DropSilentConnections(grpc::ServerBuilder& builder, double stall_timeout_s) {
  const double answer_s = std::min(stall_timeout_s, kMostAnswerSeconds);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, Milliseconds(answer_s));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, Milliseconds(stall_timeout_s));
  // Linux also applies this timeout to a socket that is full because its peer reads nothing.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS,
                             Milliseconds(std::max(answer_s, kLeastPingSeconds)));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
}

}  // namespace

std::shared_ptr<grpc::ServerCredentials> Credentials(const Options& options) {
  if (options.tls_cert.empty()) return grpc::InsecureServerCredentials();
  const tls::Identity identity =
      tls::ReadIdentity({"--tls-cert", options.tls_cert}, {"--tls-key", options.tls_key});
  grpc::SslServerCredentialsOptions ssl;
  ssl.pem_key_cert_pairs = {{identity.private_key, identity.certificate_chain}};
  if (!options.tls_client_ca.empty()) {
    ssl.pem_root_certs = tls::ReadAuthorities({"--tls-client-ca", options.tls_client_ca});
    ssl.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  return grpc::SslServerCredentials(ssl);
}

void LimitConnectionAge(grpc::ServerBuilder& builder, double seconds) {
  if (seconds > 0)
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS, Milliseconds(seconds));
}

std::unique_ptr<grpc::Server> StartListener(grpc::ServerBuilder& builder, const Options& options,
                                            size_t most_buffer_bytes) {
  // By default gRPC would let a second server share the port, and give no error.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(options.max_request_bytes);
  // gRPC receives a whole message before it checks the size (grpc#43012). Only a quota stops it.
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(most_buffer_bytes).SetMaxThreads(kMostReflectionThreads));
  DropSilentConnections(builder, options.stall_timeout_s);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             Milliseconds(kLeastSecondsBetweenPings));
  return builder.BuildAndStart();
}

}  // namespace mechc::server
