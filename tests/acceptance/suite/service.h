#pragma once

#include <memory>
#include <string>

#include <gtest/gtest.h>

#include "client/common/channel.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

// This is the connection to the deployment under test. No call is retried.
namespace mechc::acceptance {

using Stub = v1::GeometryService::Stub;

class Service {
 public:
  // Returns the service's release. Throws Failure if the service does not answer.
  std::string Connect(const std::string& endpoint, const TlsOptions& tls, double timeout_s);

  template <typename Request, typename Response>
  grpc::Status Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                    const Request& request, Response& response) {
    // Once the service stops answering, calls fail at once and do not wait for a deadline.
    if (!loss_.ok()) return loss_;
    grpc::ClientContext context;
    context.set_deadline(DeadlineIn(timeout_s_));
    grpc::Status status = (*stub_.*method)(&context, request, &response);
    if (const auto code = status.error_code();
        code == grpc::UNAVAILABLE || code == grpc::DEADLINE_EXCEEDED) {
      loss_ = {code, "not sent, since an earlier call had no answer: " + status.error_message()};
    }
    return status;
  }

  bool is_lost() const { return !loss_.ok(); }

 private:
  std::unique_ptr<Stub> stub_;
  double timeout_s_ = 0;
  grpc::Status loss_;
};

testing::AssertionResult HasCode(const grpc::Status& status, grpc::StatusCode expected);

}  // namespace mechc::acceptance
