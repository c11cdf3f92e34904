#include "server/workers/job_pool.h"

#include <algorithm>
#include <tuple>

#include <unistd.h>

namespace mechc::server {
namespace {

// On a busy CPU a job gets a third of an RPC thread's share, so quick calls and refusals stay
// quick.
constexpr int kNiceness = 5;

// A job waits this long for the worker that has most of it, and then takes any that is free.
constexpr std::chrono::milliseconds kWaitForCache(20);

}  // namespace

JobPool::JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth,
                 const std::optional<Worker::Setup>& workers)
    : queue_length_(queue_length), queue_depth_(queue_depth), slots_(threads) {
  for (Slot& slot : slots_) {
    threads_.emplace_back([this, workers, &slot](const std::stop_token& stop) {
      // On Linux, nice affects only this thread and the processes that it starts.
      std::ignore = nice(kNiceness);
      std::optional<Worker> worker(workers);
      Work(stop, worker ? &*worker : nullptr, slot);
    });
  }
}

bool JobPool::TrySubmit(Job& job) {
  const bool has_choice = !job.prefixes.empty();
  {
    const std::lock_guard lock(mutex_);
    if (queue_.size() >= queue_length_) return false;
    queue_.push_back({&job, Clock::now()});
    queue_depth_.Increment();
  }
  has_choice ? has_job_.notify_all() : has_job_.notify_one();
  return true;
}

bool JobPool::Withdraw(Job& job) {
  const std::lock_guard lock(mutex_);
  if (std::erase_if(queue_, [&](const Waiting& each) { return each.job == &job; }) == 0)
    return false;
  queue_depth_.Decrement();
  return true;
}

void JobPool::Work(const std::stop_token& stop, Worker* worker, Slot& slot) {
  if (worker != nullptr) {
    worker->OnCacheChange([this, &slot](absl::flat_hash_set<std::string> cached) {
      const std::lock_guard lock(mutex_);
      slot.cached = std::move(cached);
    });
  }
  while (!stop.stop_requested()) {
    if (worker != nullptr) worker->EnsureRunning([&stop] { return stop.stop_requested(); });
    if (Job* job = Take(stop, slot)) job->Run(worker);
  }
}

size_t JobPool::Slot::Reach(const Job& job) const {
  size_t count = job.prefixes.size();
  while (count > 0 && !cached.contains(job.prefixes[count - 1])) --count;
  return count;
}

bool JobPool::IsLeftToAnother(const Waiting& waiting, const Slot& slot) const {
  if (waiting.job->prefixes.empty() || Clock::now() > waiting.since + kWaitForCache) return false;
  const size_t own = slot.Reach(*waiting.job);
  return std::ranges::any_of(slots_,
                             [&](const Slot& other) { return other.Reach(*waiting.job) > own; });
}

// Returns null if no job comes within a short time, so that a worker that dies between jobs is soon
// replaced.
JobPool::Job* JobPool::Take(const std::stop_token& stop, const Slot& slot) {
  constexpr std::chrono::milliseconds kWorkerCheckInterval(200);
  std::unique_lock lock(mutex_);
  if (!has_job_.wait_for(lock, stop, kWorkerCheckInterval, [this] { return !queue_.empty(); }))
    return nullptr;
  auto own = queue_.end();
  const auto has_own = [&] {
    own = std::ranges::find_if(queue_,
                               [&](const Waiting& each) { return !IsLeftToAnother(each, slot); });
    return own != queue_.end();
  };
  if (!has_job_.wait_until(lock, stop, queue_.front().since + kWaitForCache, has_own))
    return nullptr;
  Job* job = own->job;
  queue_.erase(own);
  queue_depth_.Decrement();
  return job;
}

}  // namespace mechc::server
