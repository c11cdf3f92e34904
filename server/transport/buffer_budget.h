// Counts the bytes of requests that are waiting and of replies that are unread. With these counts
// the server refuses a flood of large requests, or a caller that does not read, before other
// callers suffer.
#pragma once

#include <mutex>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "server/options.h"

namespace mechc::server {

// Any thread may use this class.
class BufferBudget {
 public:
  explicit BufferBudget(const Options& options);

  // The whole budget in bytes. It is also gRPC's quota, past which gRPC cancels calls.
  size_t limit() const { return limit_; }
  // The size of the largest message that the budget is meant for.
  size_t LargestMessage() const;

  // Returns false, and holds nothing, if the requests that are waiting leave no room for this one.
  bool TryHoldRequest(size_t bytes);
  void ReleaseRequest(size_t bytes);

  // A connection may hold no more unread bytes than are still free, so that a few connections
  // cannot take all the room.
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
