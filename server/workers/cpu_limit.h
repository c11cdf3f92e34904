#pragma once

namespace mechc::server {

// The CPUs that this process may use, by its affinity and its container's quota. At least 1.
int CpuLimit();

}  // namespace mechc::server
