// Stops the RPC threads from asking gRPC for new calls before the server shuts down. If a thread
// asks at the moment that gRPC stops, gRPC may never answer, and that thread would wait for ever.
#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace mechc::server {

class AcceptGate {
 public:
  void IfOpen(const auto& ask) {
    const std::shared_lock asking(mutex_);
    if (is_open_) ask();
  }

  // Returns once no thread is asking.
  void Close() {
    // The flag is cleared before the lock is taken, or busy threads could hold the lock for ever.
    is_open_ = false;
    const std::lock_guard none_asking(mutex_);
  }

 private:
  std::atomic<bool> is_open_ = true;
  std::shared_mutex mutex_;
};

}  // namespace mechc::server
