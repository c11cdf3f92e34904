#include "worker/cache.h"

#include <algorithm>

#include <malloc.h>

#include "worker/query/placing.h"

namespace mechc::worker {
namespace {

// The server is told of every entry after each job.
constexpr size_t kMostEntries = 512;

size_t BytesInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// Returns whether the items keep their addresses.
template <typename Item>
bool MakeRoom(std::vector<Item>& items, size_t count) {
  constexpr size_t kUsualMost = 1024;
  if (count <= items.capacity()) return true;
  items.reserve(std::max(kUsualMost, 2 * count));
  return items.empty();
}

}  // namespace

void Cache::Load(const part::History& history) {
  if (!MakeRoom(history_.steps, history.steps.size())) entries_.clear();
  if (!MakeRoom(history_.sketches, history.sketches.size())) entries_.clear();
  history_ = history;
  const std::vector<part::Task> tasks = TasksOf(history_);
  if (!MakeRoom(tasks_, tasks.size())) entries_.clear();
  tasks_ = tasks;
}

Cache::Start Cache::Begin(const part::History& history, std::vector<std::string> prefixes) {
  Load(history);
  prefixes_ = std::move(prefixes);
  ConstructedSteps().clear();
  return {{history_, std::vector<Workpiece>(history_.bodies.size())}, tasks_, 0};
}

Cache::Start Cache::Resume(Start after_flat_pass) {
  flat_tasks_ = after_flat_pass.done;
  size_t done = 0;
  for (size_t task = flat_tasks_; task < prefixes_.size(); ++task) {
    const auto entry = std::ranges::find_if(entries_, [&](const Entry& each) {
      return each.prefix == prefixes_[task] && each.flat_tasks == flat_tasks_;
    });
    if (entry == entries_.end()) continue;
    entries_.splice(entries_.begin(), entries_, entry);
    done = task + 1;
  }
  if (done == 0) return after_flat_pass;
  Model model = entries_.front().model;
  ConstructedSteps() = entries_.front().constructed_steps;
  model.pieces.resize(history_.bodies.size());
  RestorePlaces(model);
  return {std::move(model), tasks_, done};
}

void Cache::Keep(size_t task, const Model& model) {
  if (most_bytes_ == 0) return;
  entries_.push_front({prefixes_[task], flat_tasks_, model, ConstructedSteps()});
  while (entries_.size() > kMostEntries || (!entries_.empty() && BytesInUse() > most_bytes_))
    entries_.pop_back();
}

std::vector<std::string> Cache::Prefixes() const {
  return Mapped(entries_, [](const Entry& entry) { return entry.prefix; });
}

}  // namespace mechc::worker
