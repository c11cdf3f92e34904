// A pool of threads behind a bounded queue, for work that is too slow for an RPC thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <absl/container/flat_hash_set.h>
#include <prometheus/gauge.h>

#include "server/workers/worker.h"

namespace mechc::server {

class JobPool {
 public:
  class Job {
   public:
    // `worker` belongs to the thread that runs the job. It is null in a pool without workers.
    virtual void Run(Worker* worker) = 0;

    std::vector<std::string> prefixes;  // It goes to the worker that has the last of these.

   protected:
    ~Job() = default;
  };

  // If `workers` is set, each thread keeps one worker process running.
  JobPool(int threads, int queue_length, prometheus::Gauge& queue_depth,
          const std::optional<Worker::Setup>& workers = {});

  bool has_threads() const { return !threads_.empty(); }

  // Never blocks. Returns false if the queue is full.
  bool TrySubmit(Job& job);

  // Takes a job out of the queue. Returns false if the job is not in the queue.
  bool Withdraw(Job& job);

 private:
  using Clock = std::chrono::steady_clock;

  struct Waiting {
    Job* job;
    Clock::time_point since;
  };

  // What the other threads know of one thread's worker.
  struct Slot {
    size_t Reach(const Job& job) const;

    absl::flat_hash_set<std::string> cached;
  };

  void Work(const std::stop_token& stop, Worker* worker, Slot& slot);
  Job* Take(const std::stop_token& stop, const Slot& slot);
  bool IsLeftToAnother(const Waiting& waiting, const Slot& slot) const;

  size_t queue_length_;
  prometheus::Gauge& queue_depth_;
  std::mutex mutex_;
  std::condition_variable_any has_job_;
  std::deque<Waiting> queue_;
  std::vector<Slot> slots_;
  // The threads are declared last, so that they stop before the other members are destroyed.
  std::vector<std::jthread> threads_;
};

}  // namespace mechc::server
