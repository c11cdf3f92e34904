#include "client/load/run.h"

#include <ctime>
#include <deque>
#include <future>

#include "client/load/driver.h"

namespace mechc::load {

Result Run(const Plan& plan, const std::atomic<bool>& stop, const Watcher& watch) {
  const int count = std::min({static_cast<int>(plan.channels.size()), plan.concurrency,
                              static_cast<int>(std::thread::hardware_concurrency())});
  std::deque<Driver> drivers;
  for (int i = 0; i < count; ++i) drivers.emplace_back(plan, i, count, stop);

  const std::clock_t cpu_at_start = std::clock();
  const auto start = Clock::now();
  const auto so_far = [&] { return Seconds(Clock::now() - start).count() - plan.warm_up_s; };
  std::vector<std::future<void>> runs;
  runs.reserve(count);
  for (Driver& driver : drivers) {
    runs.push_back(std::async(std::launch::async, &Driver::Run, &driver, start));
  }

  Result result;
  const auto collect = [&] {
    Tally latest;
    for (Driver& driver : drivers) latest.Add(driver.TakeTally());
    result.tally.Add(latest);
    return latest;
  };
  auto tick = start + std::chrono::seconds(1);
  for (std::future<void>& run : runs) {
    for (; run.wait_until(tick) == std::future_status::timeout; tick += std::chrono::seconds(1)) {
      watch(so_far(), collect());
    }
    run.get();
  }
  collect();

  const double cpu_seconds = static_cast<double>(std::clock() - cpu_at_start) / CLOCKS_PER_SEC;
  result.client_cpus = cpu_seconds / (so_far() + plan.warm_up_s);
  // At a fixed rate each call has an equal slot of time. The last slot counts in full, even if its
  // call ends early.
  const auto calls = static_cast<double>(result.tally.Latency().count());
  result.seconds =
      std::min(std::max(so_far(), plan.rate ? calls / *plan.rate : 0), plan.duration_s);
  return result;
}

}  // namespace mechc::load
