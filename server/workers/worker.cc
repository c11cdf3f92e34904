#include "server/workers/worker.h"

#include <utility>

#include <fmt/format.h>
#include <sys/wait.h>

#include "core/history/codec.h"
#include "server/rpc.h"
#include "server/telemetry/log.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;
using Cause = Metrics::Workers::Cause;
using Clock = std::chrono::steady_clock;

constexpr auto kMostStartTime = 20s;
constexpr auto kPauseBetweenStarts = 1s;

Cause CauseOf(int wait_status) {
  if (WIFEXITED(wait_status)) {
    return WEXITSTATUS(wait_status) == worker::kOutOfMemoryExitCode ? Cause::kMemory
                                                                    : Cause::kCrash;
  }
  return worker::IsFromOutside(WTERMSIG(wait_status)) ? Cause::kKilled : Cause::kCrash;
}

std::string InWords(int wait_status) {
  return WIFEXITED(wait_status) ? fmt::format("exit code {}", WEXITSTATUS(wait_status))
                                : fmt::format("signal {}", WTERMSIG(wait_status));
}

[[noreturn]] void Reject(Violation violation, const CallContext& call) {
  Rejection rejection;
  rejection.Add(std::move(violation));
  throw Failed(call.Reject(rejection));
}

// Collects the notices that a worker sends about a job before its answer.
class Progress {
 public:
  // Returns true if the message is a notice, and false if it is the job's answer.
  bool RecordNotice(const cad::v1::Answer& answer) {
    if (answer.has_starting()) {
      // "report" is not a path in the request, so a failure there is blamed on the step before it.
      is_measuring_ = answer.starting() == "report";
      if (!is_measuring_) step_ = answer.starting();
    }
    return answer.notice_case() != cad::v1::Answer::NOTICE_NOT_SET;
  }

  // Returns what the worker is doing, in words that follow "while".
  std::string Activity() const {
    if (is_measuring_) return "measuring the finished part";
    if (step_.empty()) return "handing the part to the CAD kernel";
    return step_ == "formats" ? std::string(kWritingFiles) : "making " + step_;
  }

  Violation Blame(Reason reason, std::string_view what_happened) const {
    if (step_.empty()) {
      return {Scope::kRequest, "intent", reason,
              fmt::format("intent cannot be built, since the CAD kernel {}", what_happened)};
    }
    const bool is_of_files = step_ == "formats";
    return {is_of_files ? Scope::kRequest : Scope::kIntent, step_, reason,
            fmt::format("{} cannot be {}, since the CAD kernel {}", step_,
                        is_of_files ? "written" : "made", what_happened)};
  }

 private:
  std::string step_;
  bool is_measuring_ = false;
};

}  // namespace

void Worker::EnsureRunning(const worker::GiveUp& give_up) {
  if (process_ && process_->HasHungUp()) ReapProcess();
  if (process_ || (start_failure_ && Clock::now() < start_failure_->retry_time)) return;
  try {
    if (!Start(give_up)) return process_.reset();
    if (std::exchange(start_failure_, {})) Log(LogLevel::kInfo, "a worker has started after all");
    setup_.metrics.Ready();
  } catch (const std::runtime_error& error) {
    // The failure is logged only once, however often the start is retried.
    if (!start_failure_) {
      Log(LogLevel::kError, "cannot start a worker",
          {{"cause", error.what()}, {"stderr", process_ ? process_->ReadStderr() : ""}});
    }
    start_failure_ = {error.what(), Clock::now() + kPauseBetweenStarts};
    setup_.metrics.FailedToStart();
    process_.reset();
  }
}

bool Worker::Start(const worker::GiveUp& give_up) {
  WorkerProcess& process = process_.emplace(static_cast<size_t>(setup_.memory_mib) << 20,
                                            static_cast<size_t>(setup_.cache_mib) << 20);
  const auto is_late = [end = Clock::now() + kMostStartTime] { return Clock::now() > end; };
  cad::v1::Answer ready;
  if (worker::Receive(process.socket(), ready, [&] { return is_late() || give_up(); })) return true;
  if (give_up()) return false;
  throw std::runtime_error(is_late()
                               ? fmt::format("it was not ready in {} s", kMostStartTime.count())
                               : "it ended with " + InWords(process.KillAndWait()));
}

Worker::ProcessExit Worker::ReapProcess() {
  WorkerProcess& process = process_.value();
  const int wait_status = process.KillAndWait();
  ProcessExit ending{CauseOf(wait_status), InWords(wait_status)};
  Log(LogLevel::kWarning, "a worker died",
      {{"pid", process.pid()},
       {"cause", Metrics::Workers::Label(ending.cause)},
       {"ending", ending.how},
       {"stderr", process.ReadStderr()}});
  DropProcess(ending.cause);
  return ending;
}

void Worker::DropProcess(Cause cause) {
  process_.reset();
  setup_.metrics.Ended(cause);
  has_cache_ = false;
  cache_listener_({});
}

cad::v1::Answer Worker::Run(const cad::v1::Job& job, const CallContext& call) {
  const auto is_expired = [&call] { return call.IsExpired(); };
  EnsureRunning(is_expired);
  call.ThrowIfExpired("starting the CAD kernel");
  if (!process_) {
    throw Failed(NoWorkerStatus("cannot start its CAD worker: " + start_failure_.value().cause));
  }

  const int socket = process_->socket();
  Progress progress;
  // A trial may be called off at any time, so the reason to stop is remembered.
  bool is_preempted = false;
  const auto must_stop = [&] {
    is_preempted = is_preempted || call.turn->IsPreempted();
    return is_preempted || is_expired();
  };
  const bool is_sent = worker::Send(socket, job, must_stop);
  for (cad::v1::Answer answer; is_sent && worker::Receive(socket, answer, must_stop);) {
    if (progress.RecordNotice(answer)) {
      if (answer.has_progress()) call.tell_progress(answer.progress());
      if (must_stop()) break;
      continue;
    }
    cache_listener_({answer.cached_prefixes().begin(), answer.cached_prefixes().end()});
    has_cache_ = !answer.cached_prefixes().empty();
    setup_.metrics.CountTasks(answer.reused_tasks(), answer.flat_tasks(),
                              job.part().prefixes_size());
    if (answer.has_violation()) Reject(part::DecodeViolation(answer.violation()), call);
    if (answer.fault().empty()) return answer;
    Reject(progress.Blame(Reason::kKernelFailed, "failed: " + answer.fault()), call);
  }
  if (is_expired()) {
    DropProcess(Cause::kExpired);
    call.ThrowIfExpired(progress.Activity());
  }
  if (is_preempted) {
    DropProcess(Cause::kPreempted);
    throw Preempted();
  }
  const bool had_cache = has_cache_;
  const auto [cause, how] = ReapProcess();
  // The job may fit in a new process, where no other job's solids take up room.
  if (cause == Cause::kMemory && had_cache) return Run(job, call);
  if (cause == Cause::kKilled) {
    throw Failed(NoWorkerStatus(fmt::format("had its CAD worker killed by {}; try again", how)));
  }
  Reject(cause == Cause::kMemory
             ? progress.Blame(
                   Reason::kKernelOutOfMemory,
                   fmt::format("needs more than this server's limit of {} MiB", setup_.memory_mib))
             : progress.Blame(Reason::kKernelFailed, "crashed with " + how),
         call);
}

}  // namespace mechc::server
