#include "server/workers/job_pool.h"

#include <algorithm>
#include <tuple>

#include <unistd.h>

namespace mechc::server {
namespace {

// On a busy CPU a job gets a third of an RPC thread's share, so quick calls and refusals stay
// quick.
constexpr int kNiceness = 5;

// A job waits this long for an ordinary turn on the worker that has most of it. It then takes any
// free worker, or a trial.
constexpr std::chrono::milliseconds kPatience(20);

// A thread stops waiting this often, so that a worker that dies between jobs is soon replaced.
constexpr std::chrono::milliseconds kWorkerCheckInterval(200);

bool LooksShorter(const JobPool::Job& a, const JobPool::Job& b) {
  return std::tie(a.time_left, a.size) < std::tie(b.time_left, b.size);
}

}  // namespace

JobPool::JobPool(Capacity capacity, prometheus::Gauge& queue_depth,
                 const std::optional<Worker::Setup>& workers)
    : thread_count_(capacity.threads),
      queue_length_(capacity.queue_length),
      queue_depth_(queue_depth),
      slots_(thread_count_ + (capacity.has_spare && thread_count_ > 0 ? 1 : 0)) {
  if (slots_.size() > thread_count_) slots_.back().is_spare = true;
  for (Slot& slot : slots_) {
    threads_.emplace_back([this, setup = workers, &slot](const std::stop_token& stop) mutable {
      // On Linux, nice affects only this thread and the processes that it starts.
      std::ignore = nice(kNiceness);
      if (setup && slot.is_spare) setup->cache_mib = 0;
      std::optional<Worker> worker(setup);
      Work(stop, worker ? &*worker : nullptr, slot);
    });
  }
}

bool JobPool::TrySubmit(Job& job) {
  const std::lock_guard lock(mutex_);
  if (queue_.size() >= queue_length_) return false;
  queue_.push_back({&job, Clock::now()});
  queue_depth_.Increment();
  if (!job.prefixes.empty()) has_job_.notify_all();
  WakeForQueue();
  return true;
}

bool JobPool::Withdraw(Job& job) {
  const std::lock_guard lock(mutex_);
  return Remove(job);
}

bool JobPool::Remove(const Job& job) {
  const auto found = std::ranges::find(queue_, &job, &Waiting::job);
  if (found == queue_.end()) return false;
  queue_.erase(found);
  queue_depth_.Decrement();
  return true;
}

void JobPool::WakeForQueue() {
  if (queue_.empty()) return;
  has_job_.notify_one();
  if (running_ >= thread_count_) has_job_for_spare_.notify_one();
}

void JobPool::Work(const std::stop_token& stop, Worker* worker, Slot& slot) {
  if (worker != nullptr) {
    worker->OnCacheChange([this, &slot](absl::flat_hash_set<std::string> cached) {
      const std::lock_guard lock(mutex_);
      slot.cached = std::move(cached);
    });
  }
  bool is_needed = !slot.is_spare;
  while (!stop.stop_requested()) {
    if (worker != nullptr && is_needed) {
      worker->EnsureRunning([&stop] { return stop.stop_requested(); });
    }
    std::unique_lock lock(mutex_);
    const std::optional<Choice> choice = AwaitChoice(stop, slot, lock);
    // The spare starts its worker before it takes a job, so that the start is no part of a trial.
    if (!choice || !std::exchange(is_needed, true)) continue;

    Job& job = *choice->waiting.job;
    Remove(job);
    Turn turn(IsNextOnTrial());
    if (turn.is_trial()) trial_ = &turn;
    ++running_;
    WakeForQueue();
    lock.unlock();
    EndTurn(slot, turn, *choice, job.Run(worker, turn));
  }
}

void JobPool::EndTurn(Slot& slot, const Turn& turn, Choice choice, Job::Ending ending) {
  const std::lock_guard lock(mutex_);
  const Clock::duration change = choice.is_oldest ? turn.Elapsed() : -turn.Elapsed();
  slot.lead_of_oldest =
      choice.is_oldest && choice.is_shortest
          ? Clock::duration()
          : std::clamp<Clock::duration>(slot.lead_of_oldest + change, -Turn::kSlice, Turn::kSlice);
  if (trial_ == &turn) trial_ = nullptr;
  --running_;

  if (ending != Job::Ending::kOver) {
    Waiting& waiting = choice.waiting;
    if (ending == Job::Ending::kPreempted) waiting.has_failed_trial = true;
    queue_.insert(std::ranges::upper_bound(queue_, waiting.since, {}, &Waiting::since), waiting);
    queue_depth_.Increment();
  }
  // The job on trial takes the place that is now free, unless another has a better claim to it.
  if (trial_ != nullptr && std::ranges::none_of(queue_, &Waiting::has_failed_trial)) {
    std::exchange(trial_, nullptr)->EndTrial();
  }
  WakeForQueue();
}

// Returns nothing if there is no job for this thread within a short time.
std::optional<JobPool::Choice> JobPool::AwaitChoice(const std::stop_token& stop, const Slot& slot,
                                                    std::unique_lock<std::mutex>& lock) {
  std::optional<Choice> choice;
  const auto give_up = Clock::now() + kWorkerCheckInterval;
  auto wake = give_up;
  // This ends the wait if there is a job, or if a job's patience will run out before `wake`.
  const auto has_news = [&] {
    const auto now = Clock::now();
    choice = Choose(slot, now);
    const auto young = std::ranges::upper_bound(queue_, now - kPatience, {}, &Waiting::since);
    if (choice || young == queue_.end() || young->since + kPatience >= wake) {
      return choice.has_value();
    }
    wake = young->since + kPatience;
    return true;
  };
  auto& news = slot.is_spare ? has_job_for_spare_ : has_job_;
  while (news.wait_until(lock, stop, Clock::time_point(wake), has_news) && !choice) continue;
  return choice;
}

std::optional<JobPool::Choice> JobPool::Choose(const Slot& slot, Clock::time_point now) const {
  if (slot.is_spare && running_ < thread_count_) return std::nullopt;
  const Waiting* oldest = nullptr;
  const Waiting* shortest = nullptr;
  for (const Waiting& each : queue_) {
    const bool is_patient = now < each.since + kPatience;
    if (IsNextOnTrial() && (is_patient || each.has_failed_trial)) continue;
    if (is_patient && IsLeftToAnother(*each.job, slot)) continue;
    if (oldest == nullptr) oldest = &each;
    if (shortest == nullptr || LooksShorter(*each.job, *shortest->job)) shortest = &each;
  }
  if (oldest == nullptr) return std::nullopt;
  const Waiting* chosen = slot.lead_of_oldest < Clock::duration() ? oldest : shortest;
  return Choice{*chosen, chosen == oldest, chosen == shortest};
}

size_t JobPool::Slot::Reach(const Job& job) const {
  size_t count = job.prefixes.size();
  while (count > 0 && !cached.contains(job.prefixes[count - 1])) --count;
  return count;
}

bool JobPool::IsLeftToAnother(const Job& job, const Slot& slot) const {
  if (job.prefixes.empty()) return false;
  const size_t own = slot.Reach(job);
  return std::ranges::any_of(slots_, [&](const Slot& other) { return other.Reach(job) > own; });
}

}  // namespace mechc::server
