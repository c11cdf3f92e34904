// One stay of a job on a pool's thread. It tells the job when to make way for others.
#pragma once

#include <atomic>
#include <chrono>

namespace mechc::server {

class Turn {
 public:
  using Clock = std::chrono::steady_clock;

  // A job that can pause, such as a batch, does so after this long.
  static constexpr std::chrono::milliseconds kSlice{5};
  // A job that is on trial is stopped after this long.
  static constexpr std::chrono::milliseconds kTrial{500};

  explicit Turn(bool is_trial) : is_trial_(is_trial) {}

  Clock::duration Elapsed() const { return Clock::now() - start_; }
  bool IsSliceOver() const { return Elapsed() > kSlice; }
  bool IsPreempted() const { return is_trial_ && Elapsed() > kTrial; }

  bool is_trial() const { return is_trial_; }
  // Lets the job run to its end. Any thread may call this.
  void EndTrial() { is_trial_ = false; }

 private:
  const Clock::time_point start_ = Clock::now();
  std::atomic<bool> is_trial_;
};

}  // namespace mechc::server
