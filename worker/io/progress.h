#pragma once

#include <map>
#include <span>

#include "core/history/tasks.h"

// Tells the server how far a part has got, for a caller who is waiting.
namespace mechc::worker {

class ProgressTeller {
 public:
  explicit ProgressTeller(std::span<const part::Task> tasks);

  // A feature is several tasks, and only the first is told of.
  void Start(const part::Task& task) const;

  // Starts the work of this name that follows all the steps, and announces it.
  void StartAfterSteps(const std::string& name) const;

 private:
  void Tell(const std::string& path, size_t done) const;

  std::map<const part::Task*, size_t> numbers_;  // Each step's first task has the step's number.
  size_t count_ = 0;
};

}  // namespace mechc::worker
