#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace mechc::server {

// Whether threads still ask gRPC for calls. If asked at the moment that it stops, gRPC may never
// answer, and the thread that asked would wait for ever.
class Intake {
 public:
  void IfOpen(const auto& ask) {
    const std::shared_lock asking(mutex_);
    if (is_open_) ask();
  }

  // Returns once no thread is asking.
  void Close() {
    is_open_ = false;  // First, or busy threads could keep the lock from us.
    const std::lock_guard none_asking(mutex_);
  }

 private:
  std::atomic<bool> is_open_ = true;
  std::shared_mutex mutex_;
};

}  // namespace mechc::server
