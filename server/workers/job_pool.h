// A pool of threads behind a bounded queue, for work that is too slow for an RPC thread.
//
// Long jobs cannot starve short ones, nor short jobs long ones:
// - Each thread takes by turns the job that has waited longest and the one that looks shortest.
// - A job that can pause goes back to the queue after each slice, and keeps its place there.
// - Looks may deceive, so the pool has one spare thread. While all the others are busy, one more
//   job runs on trial. If it outlasts the trial, and no other job has ended meanwhile, it is
//   stopped and waits for an ordinary turn. No more long jobs run at once than `threads`.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <absl/container/flat_hash_set.h>
#include <prometheus/gauge.h>

#include "server/workers/turn.h"
#include "server/workers/worker.h"

namespace mechc::server {

class JobPool {
 public:
  class Job {
   public:
    // After kOver, the pool does not touch the job again. After the others, it queues the job.
    enum class Ending { kOver, kPaused, kPreempted };

    // `worker` belongs to the thread that runs the job. It is null in a pool without workers.
    virtual Ending Run(Worker* worker, const Turn& turn) = 0;

    std::vector<std::string> prefixes;  // It goes to the worker that has the last of these.
    // The job with the least time left looks shortest, and of equals the one with the least size.
    std::chrono::duration<double> time_left{};  // It is zero until the job has measured its pace.
    size_t size = 0;

   protected:
    ~Job() = default;
  };

  struct Capacity {
    int threads;
    bool has_spare;
    int queue_length;
  };

  // If `workers` is set, each thread keeps one worker process running. The spare thread starts its
  // worker when it is first needed, and gives it no cache.
  JobPool(Capacity capacity, prometheus::Gauge& queue_depth,
          const std::optional<Worker::Setup>& workers = {});

  bool has_threads() const { return !threads_.empty(); }

  // Never blocks. Returns false if the queue is full.
  bool TrySubmit(Job& job);

  // Takes a job out of the queue. Returns false if the job is not in the queue.
  bool Withdraw(Job& job);

 private:
  using Clock = Turn::Clock;

  struct Waiting {
    Job* job;
    Clock::time_point since;
    bool has_failed_trial = false;
  };

  // What the other threads know of one thread and its worker.
  struct Slot {
    size_t Reach(const Job& job) const;

    bool is_spare = false;
    absl::flat_hash_set<std::string> cached;
    // This is how much longer the thread has lately spent on the oldest jobs than on the shortest.
    Clock::duration lead_of_oldest{};
  };

  // A job that a thread has chosen, and why. The job may be both the oldest and the shortest.
  struct Choice {
    Waiting waiting;
    bool is_oldest;
    bool is_shortest;
  };

  void Work(const std::stop_token& stop, Worker* worker, Slot& slot);
  void EndTurn(Slot& slot, const Turn& turn, Choice choice, Job::Ending ending);

  // The functions below need the mutex to be held.
  std::optional<Choice> AwaitChoice(const std::stop_token& stop, const Slot& slot,
                                    std::unique_lock<std::mutex>& lock);
  std::optional<Choice> Choose(const Slot& slot, Clock::time_point now) const;
  bool IsNextOnTrial() const { return trial_ == nullptr && running_ == thread_count_; }
  bool IsLeftToAnother(const Job& job, const Slot& slot) const;
  bool Remove(const Job& job);
  void WakeForQueue();

  const size_t thread_count_;  // This leaves out the spare.
  const size_t queue_length_;
  prometheus::Gauge& queue_depth_;
  std::mutex mutex_;
  std::condition_variable_any has_job_;
  std::condition_variable_any has_job_for_spare_;
  std::deque<Waiting> queue_;  // The oldest job is first.
  std::vector<Slot> slots_;
  size_t running_ = 0;
  Turn* trial_ = nullptr;  // At most one job is on trial.
  // The threads are declared last, so that they stop before the other members are destroyed.
  std::vector<std::jthread> threads_;
};

}  // namespace mechc::server
