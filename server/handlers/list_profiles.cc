#include "server/convert/catalogue_message.h"
#include "server/handlers/handlers.h"

namespace mechc::server {

grpc::Status HandleListProfiles(const v1::ListProfilesRequest& /*request*/,
                                v1::ListProfilesResponse& response, const CallContext& /*call*/) {
  DescribeCatalogue(response);
  return grpc::Status::OK;
}

}  // namespace mechc::server
