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
      std::ignore = nice(kNiceness);  // In Linux, of this thread and the workers that it starts.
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
    if (worker != nullptr) worker->Tend([&stop] { return stop.stop_requested(); });
    if (Job* job = Take(stop)) job->Run(worker);
  }
}

// Null after a short wait, so that a worker that dies between jobs is soon replaced.
JobPool::Job* JobPool::Take(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPatience(200);
  std::unique_lock lock(mutex_);
  if (!has_job_.wait_for(lock, stop, kPatience, [this] { return !queue_.empty(); })) return nullptr;
  Job* job = queue_.front();
  queue_.pop_front();
  queue_depth_.Decrement();
  return job;
}

}  // namespace mechc::server
