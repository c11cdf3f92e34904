#pragma once

#include <vector>

#include "core/picture/view_request.h"
#include "core/rejection/rejection.h"
#include "mechc/v1/geometry_service.pb.h"

// Reads and checks the `views` of a request, which are plain JSON.
namespace mechc::server {

// Gives each view a name that no other picture in the reply has. The views are of no use if any
// violation was added.
std::vector<ViewRequest> ReadViews(const v1::BuildPartRequest& request, Rejection& rejection);

}  // namespace mechc::server
