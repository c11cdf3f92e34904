// Connects a C++ client to a server, and adds the TLS and timeout flags that all clients share.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <grpcpp/channel.h>
#include <grpcpp/support/channel_arguments.h>

namespace CLI {
class App;
}

namespace mechc {

// Setting any of these fields turns TLS on.
struct TlsOptions {
  bool tls = false;
  std::string ca_cert;  // If this is empty, the system's authorities are trusted.
  std::string client_cert;
  std::string client_key;
  std::string server_name;  // If this is empty, the endpoint's host is expected.
};

// Adds a flag and a MECHC_* variable for each field of `options`.
void AddTlsOptions(CLI::App& app, TlsOptions& options);

// Adds --timeout, whose default is the current value of `timeout_s`.
void AddTimeoutOption(CLI::App& app, double& timeout_s);

std::chrono::system_clock::time_point DeadlineIn(double seconds);

// Returns a channel that is connected, and shares no connection with another. Connecting is a step
// of its own, so that a silent address counts as unreachable and not as slow. Throws Failure within
// 5 s, or by the deadline if sooner.
std::shared_ptr<grpc::Channel> Connect(const std::string& endpoint, const TlsOptions& options,
                                       std::chrono::system_clock::time_point deadline,
                                       grpc::ChannelArguments arguments = {});

// Does the same with our service config, which spreads calls over the healthy replicas and retries
// them. If none is healthy, it connects to those that are draining, since they still take calls.
std::shared_ptr<grpc::Channel> ConnectToReplicas(const std::string& endpoint,
                                                 const TlsOptions& options,
                                                 std::chrono::system_clock::time_point deadline);

// Returns whether gRPC's message says that it held a call back from a replica that is draining.
bool BlamesHealth(const std::string& message);

}  // namespace mechc
