#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <prometheus/gauge.h>

namespace mechc::server {

// Threads for work that is too slow for an RPC thread, behind a bounded queue. The destructor runs
// what is still queued.
class JobPool {
 public:
  JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth);

  // False, at once, if the queue is full.
  bool TrySubmit(std::function<void()> job);

 private:
  void Work(const std::stop_token& stop);

  size_t queue_length_;
  prometheus::Gauge& queue_depth_;
  std::mutex mutex_;
  std::condition_variable_any has_job_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::jthread> threads_;  // Last, so that they stop before the rest goes.
};

}  // namespace mechc::server
