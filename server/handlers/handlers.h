#pragma once

#include <vector>

#include "server/rpc.h"

namespace mechc::server {

// Every method of GeometryService.
const std::vector<Rpc>& Rpcs();

}  // namespace mechc::server
