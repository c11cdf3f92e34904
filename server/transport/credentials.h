#pragma once

#include <memory>

#include <grpcpp/security/server_credentials.h>

#include "server/options.h"

namespace mechc::server {

// Plain text, TLS, or TLS with client certificates, as the options ask. Throws tls::BadPemFile.
std::shared_ptr<grpc::ServerCredentials> Credentials(const Options& options);

}  // namespace mechc::server
