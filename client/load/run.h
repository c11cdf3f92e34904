// Runs a load test on several threads, and adds up their results.
#pragma once

#include <atomic>
#include <functional>

#include "client/load/plan.h"
#include "client/load/tally.h"

namespace mechc::load {

struct Result {
  Tally tally;
  double seconds = 0;      // The measured time, which starts at the end of the warm-up.
  double client_cpus = 0;  // How many CPUs this process kept busy, on average.
};

// A Watcher is called each second with the calls that ended in it. The time is negative during the
// warm-up.
using Watcher = std::function<void(double seconds_so_far, const Tally& last_second)>;

// Once `stop` is set, the run sends nothing more, and returns when the calls in flight have ended.
Result Run(const Plan& plan, const std::atomic<bool>& stop, const Watcher& watch);

}  // namespace mechc::load
