// The table of GeometryService's methods. Each method's handler has its own file in this folder.
#pragma once

#include <vector>

#include "server/rpc.h"

namespace mechc::server {

const std::vector<Rpc>& Rpcs();

}  // namespace mechc::server
