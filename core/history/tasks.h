#pragma once

#include <exception>
#include <span>
#include <vector>

#include "core/history/history.h"
#include "core/rejection/rejection.h"

// Two passes over a history. The first replaces each pattern or mirror by the steps that it does
// again. The second groups neighbours that may share one boolean.
//
// So "boss, bore, mirror of both" becomes four tasks: the boss, the bore, the mirrored boss and the
// mirrored bore. "Hole, pattern of it" becomes one task, with the hole in all its places.
namespace mechc::part {

// These are the most copies that all patterns together may make, counting their originals: in a
// part that the worker's flat pass makes alone, and in any other.
inline constexpr size_t kMostCopies = 10000;
inline constexpr size_t kMostKernelCopies = 2000;

// One of the copies that a Repeat makes. They are numbered from 1.
struct Copy {
  const Step* repeat;
  int number;
};

// The copies that lead from a step's own place to another, in the order that they are applied.
// The original has none.
using Instance = std::vector<Copy>;

// One step, done in one or more places. All of a task's holes find their depth before any is cut.
struct Task {
  // If this is a Repeat, the task unites copies of the body as it was just before that step.
  const Step* source;
  size_t body;
  bool has_original;  // If true, the source runs here for the first time, as the first instance.
  std::vector<Instance> instances;
  std::vector<const Step*> repeats;  // These are the Repeats that put its copies here, in order.
  bool is_copied_later = false;      // This is true if a later task does the same step again.

  // Returns the step that a fault in this instance is blamed on.
  const Step& AuthorOf(const Instance& instance) const {
    return instance.empty() ? *source : *instance.back().repeat;
  }
  // Returns the step that a fault in the whole task is blamed on.
  const Step& author() const { return has_original ? *source : *repeats.front(); }
};

struct TooManyCopies : std::exception {
  TooManyCopies(const Step& culprit, double most) : step(&culprit), most_copies(most) {}

  // The message ends with `purpose`.
  Violation InWords(std::string_view purpose) const;

  const Step* step;
  double most_copies;  // The step could make this many copies of what it repeats.
};

// Returns how many copies the Repeat makes of each original.
int CopyCount(const Repeat& repeat);

// The tasks point into the history. Throws TooManyCopies, which by default a lowered history never
// does.
std::vector<Task> TasksOf(const History& history, size_t most_copies = kMostCopies);

// A run of holes, or of solids and combines, on one body. Any other task is a batch by itself.
// A task that reads a body comes first in its batch, unless it drills a hole for the first time.
using Batch = std::span<const Task>;
std::vector<Batch> BatchesOf(std::span<const Task> tasks);

}  // namespace mechc::part
