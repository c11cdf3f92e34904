#include "server/job_pool.h"

namespace mechc::server {

JobPool::JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth)
    : queue_length_(queue_length), queue_depth_(queue_depth) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { Work(stop); });
  }
}

bool JobPool::TrySubmit(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    if (queue_.size() >= queue_length_) return false;
    queue_.push_back(std::move(job));
    queue_depth_.Increment();
  }
  has_job_.notify_one();
  return true;
}

void JobPool::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_job_.wait(lock, stop, [this] { return !queue_.empty(); })) {
    const std::function<void()> job = std::move(queue_.front());
    queue_.pop_front();
    queue_depth_.Decrement();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace mechc::server
