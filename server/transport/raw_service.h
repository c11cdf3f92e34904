// Registers a service with gRPC so that every method takes and returns raw bytes.
//
// The server then does the parsing itself. A malformed request gets an ordinary rejection, and a
// large one is parsed away from the RPC threads.
//
// Each method is registered as a stream, which is the same as a unary method on the wire. gRPC
// hands over a stream before its request has arrived, so the server can end a call whose caller
// stalls.
#pragma once

#include <deque>
#include <string>

#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>

namespace mechc::server {

class RawService : public grpc::Service {
 public:
  explicit RawService(const std::string& full_name);

  const google::protobuf::ServiceDescriptor& descriptor() const { return descriptor_; }

  using grpc::Service::RequestAsyncBidiStreaming;

 private:
  const google::protobuf::ServiceDescriptor& descriptor_;
  std::deque<std::string> paths_;  // gRPC keeps pointers to these strings.
};

}  // namespace mechc::server
