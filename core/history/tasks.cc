#include "core/history/tasks.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "core/rejection/limits.h"

namespace mechc::part {
namespace {

template <typename... Types>
bool Is(const Step& step) {
  return (std::holds_alternative<Types>(step.operation) || ...);
}

class Expander {
 public:
  Expander(const History& history, size_t most_copies)
      : steps_(history.steps),
        most_copies_(static_cast<double>(most_copies)),
        held_(steps_.size()),
        weights_(history.bodies.size()) {}

  std::vector<Task> Expand() && {
    for (size_t place = 0; place < steps_.size(); ++place) {
      const Step& step = steps_[place];
      const auto* repeat = std::get_if<Repeat>(&step.operation);
      if (repeat == nullptr || repeat->of.empty()) AddOriginal(place);
      if (repeat != nullptr) AddCopies(place, *repeat);
    }
    std::set<const Step*> later;
    for (Task& task : tasks_ | std::views::reverse)
      task.is_copied_later = !later.insert(task.source).second;
    return std::move(tasks_);
  }

 private:
  // A step that may be copied, and every place where it has been done.
  struct Source {
    double weight = 1;  // One copy of it counts this much toward the limit.
    std::vector<Instance> instances{{}};
    bool is_counted = false;
  };

  // For each source, by its place in the history, this names some of its instances.
  using Holding = std::map<size_t, std::set<size_t>>;

  void AddOriginal(size_t place) {
    const Step& step = steps_[place];
    tasks_.push_back({&step, step.body, true, {{}}, {}});
    held_[place][place] = {0};
    if (Is<Repeat>(step)) sources_[place].weight = std::max(1.0, weights_[step.body]);
    if (const auto* combine = std::get_if<Combine>(&step.operation)) Count(step, *combine);
    if (const auto* split = std::get_if<Split>(&step.operation); split != nullptr && split->into)
      weights_[*split->into] = weights_[step.body];
  }

  // A tool that is added and also kept is a copy too.
  void Count(const Step& step, const Combine& combine) {
    double& own = weights_[step.body];
    const double tool = weights_[combine.tool];
    if (!combine.keeps_tool) {
      if (tool > 1) own += tool;
      weights_[combine.tool] = 0;
    } else if (combine.boolean == Boolean::kAdd) {
      own = std::max(1.0, own) + std::max(1.0, tool);
      total_ += std::max(1.0, tool);
      if (total_ > most_copies_) throw TooManyCopies(step, 0);
    }
  }

  void AddCopies(size_t place, const Repeat& repeat) {
    const Step& step = steps_[place];
    Holding& held = held_[place];
    for (const size_t earlier : repeat.of) {
      for (const auto& [source, instances] : held_[earlier])
        held[source].insert(instances.begin(), instances.end());
    }
    const int count = CopyCount(repeat);
    Count(step, held, count);
    for (auto& [source, instances] : held) {
      Task& task = TaskFor(steps_[source], step);
      task.repeats.push_back(&step);
      std::vector<Instance>& all = sources_[source].instances;
      const std::set<size_t> originals = instances;
      for (int number = 1; number <= count; ++number) {
        for (const size_t original : originals) {
          Instance instance = all[original];
          instance.push_back({&step, number});
          instances.insert(all.size());
          all.push_back(instance);
          task.instances.push_back(std::move(instance));
        }
      }
    }
  }

  // Copies that directly follow their source, or other copies of it, join the same task. But a
  // mirror on a face must wait until the steps before it have made that face.
  Task& TaskFor(const Step& source, const Step& repeat) {
    const Task& last = tasks_.back();
    const bool must_wait = repeat.reads_body && !last.instances.empty();
    if (last.source != &source || last.body != repeat.body || must_wait)
      tasks_.push_back({&source, repeat.body, false, {}, {}});
    return tasks_.back();
  }

  void Count(const Step& step, const Holding& held, int count) {
    double each = 0;
    for (const auto& [place, instances] : held) {
      Source& source = sources_[place];
      if (!source.is_counted && source.weight == 1) ++total_;
      source.is_counted = true;
      const double weight = source.weight * static_cast<double>(instances.size());
      each += weight;
      if (!Is<Hole>(steps_[place]))
        weights_[step.body] = std::max(1.0, weights_[step.body]) + weight * count;
    }
    const double most = std::floor(std::max(0.0, most_copies_ - total_) / each);
    if (count > most) throw TooManyCopies(step, most);
    total_ += each * count;
  }

  const std::vector<Step>& steps_;
  double most_copies_;
  std::vector<Task> tasks_;
  std::map<size_t, Source> sources_;
  std::vector<Holding> held_;    // This is what naming each step in `of` stands for.
  std::vector<double> weights_;  // This is how many copies of solids each body holds.
  double total_ = 0;
};

bool MayShareBoolean(const Task& a, const Task& b) {
  const bool is_new_hole = b.has_original && Is<Hole>(*b.source);
  if (!is_new_hole && (b.source->reads_body || b.author().reads_body)) return false;
  return a.body == b.body && ((Is<Hole>(*a.source) && Is<Hole>(*b.source)) ||
                              (Is<Solid, Combine>(*a.source) && Is<Solid, Combine>(*b.source)));
}

}  // namespace

int CopyCount(const Repeat& repeat) {
  struct Counter {
    double operator()(const Repeat::Linear& row) const { return row.count.value - 1; }
    double operator()(const Repeat::Circular& ring) const { return ring.count.value - 1; }
    double operator()(const Repeat::Offsets& list) const {
      return static_cast<double>(list.offsets.size());
    }
    double operator()(const Repeat::Reflection& /*mirror*/) const { return 1; }
  };
  return static_cast<int>(std::visit(Counter(), repeat.layout));
}

Violation TooManyCopies::InWords(std::string_view purpose) const {
  const auto* repeat = std::get_if<Repeat>(&step->operation);
  if (repeat == nullptr || std::holds_alternative<Repeat::Reflection>(repeat->layout)) {
    return {Scope::kIntent, step->path, Reason::kOutOfRange,
            fmt::format("{} copies too many solids or holes; copy fewer {}", step->path, purpose)};
  }
  const bool is_listed = std::holds_alternative<Repeat::Offsets>(repeat->layout);
  const std::string path = step->path + (is_listed ? ".params.at" : ".params.count");
  const double original = is_listed ? 0 : 1;  // A count includes the original.
  const std::string subject = is_listed ? "the number of offsets in " + path : path;
  return PastLimit({.scope = Scope::kIntent,
                    .name = path,
                    .unit = "",
                    .value = CopyCount(*repeat) + original,
                    .subject = subject},
                   Reason::kOutOfRange, {Bound::kMax, most_copies + original}, purpose);
}

std::vector<Task> TasksOf(const History& history, size_t most_copies) {
  return Expander(history, most_copies).Expand();
}

std::vector<Batch> BatchesOf(std::span<const Task> tasks) {
  std::vector<Batch> batches;
  while (!tasks.empty()) {
    size_t size = 1;
    while (size < tasks.size() && MayShareBoolean(tasks.front(), tasks[size])) ++size;
    batches.push_back(tasks.first(size));
    tasks = tasks.subspan(size);
  }
  return batches;
}

}  // namespace mechc::part
