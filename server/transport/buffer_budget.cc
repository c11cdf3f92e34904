#include "server/transport/buffer_budget.h"

#include <algorithm>

namespace mechc::server {
namespace {

// Waiting requests may take a quarter of the limit, and unread replies a half. The last quarter is
// for requests that are still arriving.
size_t RoomForRequests(size_t limit) { return limit / 4; }
size_t RoomForReplies(size_t limit) { return limit / 2; }

// The limit is raised, if need be, to hold this many of the largest requests or replies.
constexpr size_t kLeastMessages = 4;
// No flag allows more than this, since protobuf cannot encode twice as much.
constexpr size_t kMostMessageSize = 1 << 30;
// When unread replies fill more than this share of their room, slow readers are dropped early.
constexpr double kNearlyFull = 0.75;

}  // namespace

BufferBudget::BufferBudget(const Options& options)
    : limit_(std::max<size_t>(
          static_cast<size_t>(options.buffer_mib) << 20,
          kLeastMessages * std::max({options.max_request_bytes, options.max_reply_bytes,
                                     options.max_stream_bytes}))) {}

size_t BufferBudget::LargestMessage() const {
  return std::min(limit_ / kLeastMessages, kMostMessageSize);
}

bool BufferBudget::TryHoldRequest(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (request_bytes_ + bytes > RoomForRequests(limit_)) return false;
  request_bytes_ += bytes;
  return true;
}

void BufferBudget::ReleaseRequest(size_t bytes) {
  const std::lock_guard lock(mutex_);
  request_bytes_ -= bytes;
}

bool BufferBudget::HasRoomForReply(const std::string& peer) const {
  const std::lock_guard lock(mutex_);
  const auto own = reply_bytes_by_peer_.find(peer);
  const size_t own_bytes = own == reply_bytes_by_peer_.end() ? 0 : own->second;
  return reply_bytes_ + own_bytes < RoomForReplies(limit_);
}

bool BufferBudget::IsShortOfRoomForReplies() const {
  const std::lock_guard lock(mutex_);
  return static_cast<double>(reply_bytes_) >
         kNearlyFull * static_cast<double>(RoomForReplies(limit_));
}

void BufferBudget::HoldReply(const std::string& peer, size_t bytes) {
  const std::lock_guard lock(mutex_);
  reply_bytes_ += bytes;
  reply_bytes_by_peer_[peer] += bytes;
}

void BufferBudget::ReleaseReply(const std::string& peer, size_t bytes) {
  const std::lock_guard lock(mutex_);
  reply_bytes_ -= bytes;
  const auto own = reply_bytes_by_peer_.find(peer);
  own->second -= bytes;
  if (own->second == 0) reply_bytes_by_peer_.erase(own);
}

}  // namespace mechc::server
