#include "client/common/rejection.h"

#include "google/rpc/status.pb.h"

namespace mechc {

v1::Rejection RejectionIn(const grpc::Status& status) {
  google::rpc::Status details;
  v1::Rejection rejection;
  if (!details.ParseFromString(status.error_details())) return rejection;
  for (const google::protobuf::Any& detail : details.details()) {
    if (detail.UnpackTo(&rejection)) break;
  }
  return rejection;
}

}  // namespace mechc
