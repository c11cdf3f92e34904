#include "client/common/rejection.h"

#include <absl/status/status.h>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace mechc {
namespace {

template <typename Detail>
Detail DetailOf(const grpc::Status& status) {
  google::rpc::Status details;
  Detail found;
  if (!details.ParseFromString(status.error_details())) return found;
  for (const google::protobuf::Any& detail : details.details()) {
    if (detail.UnpackTo(&found)) break;
  }
  return found;
}

}  // namespace

v1::Rejection RejectionIn(const grpc::Status& status) { return DetailOf<v1::Rejection>(status); }

std::string ReasonIn(const grpc::Status& status) {
  return DetailOf<google::rpc::ErrorInfo>(status).reason();
}

std::string CodeName(const grpc::Status& status) {
  return absl::StatusCodeToString(static_cast<absl::StatusCode>(status.error_code()));
}

}  // namespace mechc
