#pragma once

#include <vector>

#include "server/transport/rpc.h"

namespace mechc::server {

// Every method of GeometryService.
const std::vector<Rpc>& Rpcs();

}  // namespace mechc::server
