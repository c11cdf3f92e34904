#include "server/workers/job_pool.h"

#include <tuple>

#include <unistd.h>

namespace mechc::server {
namespace {

// On a busy CPU a job gets a third of an RPC thread's share, so quick calls and refusals stay
// quick.
constexpr int kNiceness = 5;

}  // namespace

JobPool::JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth,
                 const std::optional<Worker::Setup>& workers)
    : queue_length_(queue_length), queue_depth_(queue_depth) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this, workers](const std::stop_token& stop) {
      // On Linux, nice affects only this thread and the processes that it starts.
      std::ignore = nice(kNiceness);
      std::optional<Worker> worker(workers);
      Work(stop, worker ? &*worker : nullptr);
    });
  }
}

bool JobPool::TrySubmit(Job& job) {
  {
    const std::lock_guard lock(mutex_);
    if (queue_.size() >= queue_length_) return false;
    queue_.push_back(&job);
    queue_depth_.Increment();
  }
  has_job_.notify_one();
  return true;
}

bool JobPool::Withdraw(Job& job) {
  const std::lock_guard lock(mutex_);
  if (std::erase(queue_, &job) == 0) return false;
  queue_depth_.Decrement();
  return true;
}

void JobPool::Work(const std::stop_token& stop, Worker* worker) {
  while (!stop.stop_requested()) {
    if (worker != nullptr) worker->EnsureRunning([&stop] { return stop.stop_requested(); });
    if (Job* job = Take(stop)) job->Run(worker);
  }
}

// Returns null if no job comes within a short time, so that a worker that dies between jobs is soon
// replaced.
JobPool::Job* JobPool::Take(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kWorkerCheckInterval(200);
  std::unique_lock lock(mutex_);
  if (!has_job_.wait_for(lock, stop, kWorkerCheckInterval, [this] { return !queue_.empty(); }))
    return nullptr;
  Job* job = queue_.front();
  queue_.pop_front();
  queue_depth_.Decrement();
  return job;
}

}  // namespace mechc::server
