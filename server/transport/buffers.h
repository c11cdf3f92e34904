#pragma once

#include <mutex>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "server/options.h"

namespace mechc::server {

// Counts the bytes that calls hold before and after their work, so that a flood of large requests,
// or a caller that does not read, is refused before it costs others anything. For any thread.
class Buffers {
 public:
  explicit Buffers(const Options& options);

  // For gRPC, which past this cancels calls of its own choosing.
  size_t limit() const { return limit_; }

  // False if too much is waiting already.
  bool TryHoldRequest(size_t bytes);
  void ReleaseRequest(size_t bytes);

  // A connection may leave no more unread than is still free, so a few cannot take it all.
  bool HasRoomForReply(const std::string& peer) const;
  bool IsShortOfRoomForReplies() const;
  void HoldReply(const std::string& peer, size_t bytes);
  void ReleaseReply(const std::string& peer, size_t bytes);

 private:
  size_t limit_;
  mutable std::mutex mutex_;
  size_t request_bytes_ = 0;
  size_t reply_bytes_ = 0;
  absl::flat_hash_map<std::string, size_t> reply_bytes_by_peer_;
};

}  // namespace mechc::server
