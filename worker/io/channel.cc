#include "worker/io/channel.h"

#include <cerrno>
#include <span>

#include <poll.h>
#include <sys/socket.h>

namespace mechc::worker {
namespace {

enum Way : short { kIn = POLLIN, kOut = POLLOUT };

bool Transfer(int socket, Way way, std::span<char> bytes, const GiveUp& give_up) {
  constexpr int kPollIntervalMs = 5;
  while (!bytes.empty()) {
    const ssize_t moved =
        way == kIn ? recv(socket, bytes.data(), bytes.size(), MSG_DONTWAIT)
                   : send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved > 0) {
      bytes = bytes.subspan(moved);
      continue;
    }
    if (moved == 0 || errno != EAGAIN || (give_up && give_up())) return false;
    pollfd wanted{.fd = socket, .events = way, .revents = 0};
    poll(&wanted, 1, give_up ? kPollIntervalMs : -1);
  }
  return true;
}

std::span<char> BytesOf(uint32_t& length) {
  return {reinterpret_cast<char*>(&length), sizeof length};
}

}  // namespace

bool Send(int socket, const google::protobuf::MessageLite& message, const GiveUp& give_up) {
  std::string bytes = message.SerializeAsString();
  auto length = static_cast<uint32_t>(bytes.size());
  return Transfer(socket, kOut, BytesOf(length), give_up) && Transfer(socket, kOut, bytes, give_up);
}

bool Receive(int socket, google::protobuf::MessageLite& message, const GiveUp& give_up) {
  uint32_t length = 0;
  if (!Transfer(socket, kIn, BytesOf(length), give_up)) return false;
  std::string bytes(length, '\0');
  return Transfer(socket, kIn, bytes, give_up) && message.ParseFromString(bytes);
}

}  // namespace mechc::worker
