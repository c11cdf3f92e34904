#pragma once

#include <functional>

#include <google/protobuf/message_lite.h>

// What the server and a worker agree on, beside proto/cad.
namespace mechc::worker {

// The worker's end of their socket. Anything may print on 1 and 2.
inline constexpr int kSocket = 3;

inline constexpr int kOutOfMemoryExitCode = 12;

// Each sends or takes one message behind its length. They return false if the other end has gone,
// or once `give_up`, which is asked every few milliseconds of waiting, says so.
using GiveUp = std::function<bool()>;
bool Send(int socket, const google::protobuf::MessageLite& message, const GiveUp& give_up = {});
bool Receive(int socket, google::protobuf::MessageLite& message, const GiveUp& give_up = {});

}  // namespace mechc::worker
