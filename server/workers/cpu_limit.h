// Finds how many CPUs this process may use, which is the default size of each thread pool.
#pragma once

namespace mechc::server {

// Returns the smaller of the process's CPU affinity and its container's quota, and at least 1.
int CpuLimit();

}  // namespace mechc::server
