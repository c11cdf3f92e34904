#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <prometheus/gauge.h>

#include "server/workers/worker.h"

namespace mechc::server {

// Threads for work that is too slow for an RPC thread, behind a bounded queue.
class JobPool {
 public:
  class Job {
   public:
    // `worker` is the thread's own, or null in a pool that has none.
    virtual void Run(Worker* worker) = 0;

   protected:
    ~Job() = default;
  };

  // With `workers`, each thread keeps one warm.
  JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth,
          const std::optional<Worker::Setup>& workers = {});

  bool has_threads() const { return !threads_.empty(); }

  // False, at once, if the queue is full.
  bool TrySubmit(Job& job);

  // Takes a job out of the queue. False if it is not waiting there.
  bool Withdraw(Job& job);

 private:
  void Work(const std::stop_token& stop, Worker* worker);
  Job* Take(const std::stop_token& stop);

  size_t queue_length_;
  prometheus::Gauge& queue_depth_;
  std::mutex mutex_;
  std::condition_variable_any has_job_;
  std::deque<Job*> queue_;
  std::vector<std::jthread> threads_;  // Last, so that they stop before the rest goes.
};

}  // namespace mechc::server
