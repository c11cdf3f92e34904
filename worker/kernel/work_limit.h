#pragma once

#include <csignal>
#include <limits>

#include "worker/kernel/isolation.h"

// Ends isolated work that is in an endless loop, as its limit on CPU time would, but far sooner.
// The work is counted in the references that the kernel takes, so it is the same on any machine.
namespace mechc::worker {

class WorkLimit {
 public:
  // It has no effect on work that is not isolated.
  explicit WorkLimit(size_t most_references) { left_ = IsIsolated() ? most_references : kNone; }
  WorkLimit(const WorkLimit&) = delete;
  WorkLimit& operator=(const WorkLimit&) = delete;
  ~WorkLimit() { left_ = kNone; }

  static void CountReference() {
    if (--left_ == 0) std::raise(SIGPROF);
  }

 private:
  static constexpr size_t kNone = std::numeric_limits<size_t>::max();
  static inline size_t left_ = kNone;
};

}  // namespace mechc::worker
