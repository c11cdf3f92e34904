// Passes a call's progress, in order, from the thread of its job to its RPC thread.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "mechc/v1/progress.pb.h"

namespace mechc::server {

class ProgressQueue {
 public:
  void Add(const v1::Progress& progress) {
    const std::lock_guard lock(mutex_);
    untold_.push_back(progress);
  }

  std::vector<v1::Progress> TakeAll() {
    const std::lock_guard lock(mutex_);
    return std::exchange(untold_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<v1::Progress> untold_;
};

}  // namespace mechc::server
