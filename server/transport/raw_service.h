#pragma once

#include <deque>
#include <string>

#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>

namespace mechc::server {

// A service with every method taking and giving bytes. Parsing is then ours, so that a malformed
// request gets a rejection and a large one is kept off the RPC threads.
//
// To gRPC each method is a stream, which is the same on the wire. A call is then handed over before
// its request has come, so one whose caller stalls can be ended.
class RawService : public grpc::Service {
 public:
  explicit RawService(const std::string& full_name);

  const google::protobuf::ServiceDescriptor& descriptor() const { return descriptor_; }

  const std::string& RequestType(int method) const {
    return descriptor_.method(method)->input_type()->full_name();
  }

  using grpc::Service::RequestAsyncBidiStreaming;

 private:
  const google::protobuf::ServiceDescriptor& descriptor_;
  std::deque<std::string> paths_;  // gRPC keeps pointers to them.
};

}  // namespace mechc::server
