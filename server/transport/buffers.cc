#include "server/transport/buffers.h"

#include <algorithm>

namespace mechc::server {
namespace {

// Of the limit. The last quarter is for requests that are still arriving.
size_t RoomForRequests(size_t limit) { return limit / 4; }
size_t RoomForReplies(size_t limit) { return limit / 2; }

}  // namespace

Buffers::Buffers(const Options& options)
    : limit_(std::max<size_t>(
          static_cast<size_t>(options.buffer_mib) << 20,
          size_t{4} * std::max(options.max_request_bytes, options.max_reply_bytes))) {}

bool Buffers::TryHoldRequest(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (request_bytes_ + bytes > RoomForRequests(limit_)) return false;
  request_bytes_ += bytes;
  return true;
}

void Buffers::ReleaseRequest(size_t bytes) {
  const std::lock_guard lock(mutex_);
  request_bytes_ -= bytes;
}

bool Buffers::HasRoomForReply(const std::string& peer) const {
  const std::lock_guard lock(mutex_);
  const auto own = reply_bytes_by_peer_.find(peer);
  const size_t own_bytes = own == reply_bytes_by_peer_.end() ? 0 : own->second;
  return reply_bytes_ + own_bytes < RoomForReplies(limit_);
}

bool Buffers::IsShortOfRoomForReplies() const {
  const std::lock_guard lock(mutex_);
  return reply_bytes_ > RoomForReplies(limit_) / 4 * 3;
}

void Buffers::HoldReply(const std::string& peer, size_t bytes) {
  const std::lock_guard lock(mutex_);
  reply_bytes_ += bytes;
  reply_bytes_by_peer_[peer] += bytes;
}

void Buffers::ReleaseReply(const std::string& peer, size_t bytes) {
  const std::lock_guard lock(mutex_);
  reply_bytes_ -= bytes;
  const auto own = reply_bytes_by_peer_.find(peer);
  own->second -= bytes;
  if (own->second == 0) reply_bytes_by_peer_.erase(own);
}

}  // namespace mechc::server
