// Opens a gRPC port, with its TLS and with the limits that protect the server from its callers.
#pragma once

#include <memory>

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "server/options.h"

namespace mechc::server {

// Returns credentials for plain text, TLS, or TLS with client certificates, as the options ask.
// Throws tls::BadPemFile.
std::shared_ptr<grpc::ServerCredentials> Credentials(const Options& options);

// Makes the builder's server ask its clients to reconnect after this long. Zero means never.
void LimitConnectionAge(grpc::ServerBuilder& builder, double seconds);

// Applies the limits on requests, memory and silent connections, and starts the builder's server.
// Returns null if it cannot listen.
std::unique_ptr<grpc::Server> StartListener(grpc::ServerBuilder& builder, const Options& options,
                                            size_t most_buffer_bytes);

}  // namespace mechc::server
