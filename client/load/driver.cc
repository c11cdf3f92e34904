#include "client/load/driver.h"

#include <thread>
#include <utility>

#include <fmt/format.h>
#include <sys/prctl.h>

#include "client/common/channel.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::load {
namespace {

using namespace std::chrono_literals;

// How long past its end a run may go on sending calls that were due within it.
constexpr auto kMostOverrun = 1s;
// How soon a wait notices that the run was stopped.
constexpr auto kStopPollInterval = 50ms;

Clock::time_point After(Clock::time_point time, double seconds) {
  return time + std::chrono::duration_cast<Clock::duration>(Seconds(seconds));
}

template <typename Count>
Count ShareOf(Count total, int index, int count) {
  return total / count + (index < total % count ? 1 : 0);
}

const std::string& PathOf(const Kind& kind) {
  static const auto paths = [] {
    std::array<std::string, kKinds.size()> all;
    for (const Kind& each : kKinds) {
      all[each.id] = fmt::format("/{}/{}", v1::GeometryService::service_full_name(), each.method);
    }
    return all;
  }();
  return paths[kind.id];
}

}  // namespace

Driver::Driver(const Plan& plan, int index, int count, const std::atomic<bool>& stop)
    : plan_(plan),
      index_(index),
      count_(count),
      stop_(stop),
      most_in_flight_(ShareOf(plan.concurrency, index, count)),
      streams_(queue_, plan.timeout_s),
      workload_(plan.mix, plan.seed, index),
      calls_left_(ShareOf(plan.calls, index, count)) {
  for (size_t i = index; i < plan.channels.size(); i += count) {
    stubs_.emplace_back(plan.channels[i]);
  }
}

void Driver::Run(Clock::time_point start) {
  start_ = start;
  end_of_warm_up_ = After(start, plan_.warm_up_s);
  end_ = After(end_of_warm_up_, plan_.duration_s);
  if (plan_.rate) return RunOpenLoop(*plan_.rate);
  RunClosedLoop();
}

Tally Driver::TakeTally() {
  const std::lock_guard lock(mutex_);
  return std::exchange(tally_, {});
}

void Driver::RunClosedLoop() {
  void* tag = nullptr;
  bool ok = false;
  for (;;) {
    // No other thread changes the count in a closed loop.
    while (in_flight_ < most_in_flight_) {
      const auto now = Clock::now();
      if (!Admit(now)) break;
      Send(now);
    }
    if (in_flight_ == 0) streams_.Close();
    if ((in_flight_ == 0 && streams_.AreOver()) || !queue_.Next(&tag, &ok)) return;
    Handle(tag, ok);
  }
}

// A completion queue waits in whole milliseconds, so another thread keeps the time.
void Driver::RunOpenLoop(double rate) {
  const std::jthread pacer([this, rate] {
    Pace(rate);
    streams_.Close();
    streams_.WaitUntilOver();
    queue_.Shutdown();
  });
  void* tag = nullptr;
  bool ok = false;
  while (queue_.Next(&tag, &ok)) Handle(tag, ok);
}

void Driver::Pace(double rate) {
  prctl(PR_SET_TIMERSLACK, 1);  // By default Linux adds 50 microseconds to each sleep.
  for (int64_t turn = index_;; turn += count_) {
    const auto due = After(start_, static_cast<double>(turn) / rate);
    if (!Admit(due)) return;
    while (Clock::now() < due && !stop_) {
      std::this_thread::sleep_until(std::min(due, Clock::now() + kStopPollInterval));
    }
    if (WaitForRoom(end_ + kMostOverrun)) {
      Send(due);
    } else if (due >= end_of_warm_up_ && !stop_) {
      const Outcome unsent{workload_.DrawKind().id, Outcome::kFailed, "NOT_SENT", ""};
      const std::lock_guard lock(mutex_);
      Record(unsent, end_ + kMostOverrun - due,
             "the server, --concurrency or this client cannot keep up with --rate");
    }
  }
}

bool Driver::WaitForRoom(Clock::time_point give_up) {
  std::unique_lock lock(mutex_);
  while (!stop_ && Clock::now() < give_up) {
    if (has_room_.wait_for(lock, kStopPollInterval,
                           [this] { return in_flight_ < most_in_flight_; })) {
      return true;
    }
  }
  return false;
}

bool Driver::Admit(Clock::time_point due) {
  if (stop_ || due >= end_ || calls_left_ == 0) return false;
  if (due >= end_of_warm_up_) --calls_left_;
  return true;
}

void Driver::Send(Clock::time_point due) {
  auto call = std::make_unique<Call>();
  call->due = due;
  call->test = workload_.Draw(call->arena);
  const Kind& kind = *call->test.kind;
  Stub& stub = stubs_[sent_++ % stubs_.size()];
  {
    const std::lock_guard lock(mutex_);
    ++in_flight_;
  }
  if (kind.id == Kind::kStream) return streams_.Send(stub, PathOf(kind), std::move(call));

  grpc::ClientContext& context = call->context.emplace();
  context.set_deadline(DeadlineIn(plan_.timeout_s));
  const auto reader = stub.PrepareUnaryCall(&context, PathOf(kind), *call->test.request, &queue_);
  reader->StartCall();
  Call* const sent = call.release();  // Handle takes it back, when it comes out of the queue.
  reader->Finish(&sent->reply, &sent->status, &sent->ended);
}

void Driver::Handle(void* tag, bool ok) {
  const Event event = *static_cast<const Event*>(tag);
  if (event.kind == Event::kCallEnded) return Receive(std::unique_ptr<Call>(event.call));
  for (std::unique_ptr<Call>& call : streams_.Handle(event, ok)) Receive(std::move(call));
}

void Driver::Receive(std::unique_ptr<Call> call) {
  const auto now = Clock::now();
  std::string example;
  Outcome outcome = call->Judge(example);

  const std::lock_guard lock(mutex_);
  --in_flight_;
  has_room_.notify_one();
  const bool is_good = outcome.verdict == Outcome::kGood;
  const int64_t sections = is_good && outcome.kind != Kind::kPart && outcome.kind != Kind::kFrame
                               ? std::ssize(call->test.flaws)
                               : 0;
  if (is_good && now >= end_of_warm_up_ && now < end_) {
    ++tally_.timely_calls;
    tally_.timely_sections += sections;
  }
  // Calls of the warm-up are not recorded, unless the reply is wrong.
  if (call->due < end_of_warm_up_ && outcome.verdict != Outcome::kWrong) return;
  if (call->test.is_checked && outcome.verdict != Outcome::kFailed) ++tally_.checked;
  tally_.sections += sections;
  Record(std::move(outcome), now - call->due, example);
}

void Driver::Record(Outcome outcome, Seconds latency, const std::string& example) {
  Tally::Row& row = tally_.rows[std::move(outcome)];
  row.latency.Add(latency.count());
  if (row.example.empty()) row.example = example;
}

}  // namespace mechc::load
