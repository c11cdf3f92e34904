#include "server/transport/credentials.h"

#include "tls/pem.h"

namespace mechc::server {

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

}  // namespace mechc::server
