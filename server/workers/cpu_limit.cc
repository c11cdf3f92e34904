#include "server/workers/cpu_limit.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <sched.h>

namespace mechc::server {

int CpuLimit() {
  cpu_set_t allowed;
  const int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;

  // With no quota, cgroup v2 says "max" and v1 says -1.
  double quota = 0;
  double period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return cpus;
  return std::min(cpus, static_cast<int>(std::ceil(quota / period)));
}

}  // namespace mechc::server
