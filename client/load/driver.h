// Sends one thread's share of a load test's calls, on its share of the channels.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include <grpcpp/completion_queue.h>

#include "client/load/plan.h"
#include "client/load/section_streams.h"
#include "client/load/tally.h"

namespace mechc::load {

class Driver {
 public:
  // This driver is number `index` of `count`. Once `stop` is set, it sends no more calls.
  Driver(const Plan& plan, int index, int count, const std::atomic<bool>& stop);

  // Returns when its last call has ended.
  void Run(Clock::time_point start);

  // Returns the calls that have ended since the previous TakeTally. Any thread may call this.
  Tally TakeTally();

 private:
  void RunClosedLoop();
  void RunOpenLoop(double rate);
  void Pace(double rate);
  bool WaitForRoom(Clock::time_point give_up);

  // Returns false once the run is over. Otherwise it counts the call towards the plan's `calls`.
  bool Admit(Clock::time_point due);
  void Send(Clock::time_point due);
  void Handle(void* tag, bool ok);
  void Receive(std::unique_ptr<Call> call);
  void Record(Outcome outcome, Seconds latency, const std::string& example);

  const Plan& plan_;
  const int index_;
  const int count_;
  const std::atomic<bool>& stop_;
  const int most_in_flight_;
  Clock::time_point start_;
  Clock::time_point end_of_warm_up_;
  Clock::time_point end_;
  grpc::CompletionQueue queue_;
  SectionStreams streams_;

  // Only the thread that sends uses these four.
  Workload workload_;
  std::vector<Stub> stubs_;
  size_t sent_ = 0;
  int64_t calls_left_;

  std::mutex mutex_;
  std::condition_variable has_room_;
  int in_flight_ = 0;
  Tally tally_;
};

}  // namespace mechc::load
