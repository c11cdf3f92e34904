#pragma once

#include <csignal>
#include <functional>

#include <google/protobuf/message_lite.h>

// The channel carries the messages of proto/cad between the server and a worker, over a socket.
namespace mechc::worker {

// This is the worker's descriptor for the socket. Libraries may print on descriptors 1 and 2.
inline constexpr int kSocket = 3;

inline constexpr int kOutOfMemoryExitCode = 12;

// A fault in the CAD kernel never raises these signals, so another process must have sent them.
inline bool IsFromOutside(int signal) {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

// Each message is preceded by its length. Send and Receive return false if the other end has gone,
// or once `give_up` returns true. They call it every few milliseconds while they wait.
using GiveUp = std::function<bool()>;
bool Send(int socket, const google::protobuf::MessageLite& message, const GiveUp& give_up = {});
bool Receive(int socket, google::protobuf::MessageLite& message, const GiveUp& give_up = {});

}  // namespace mechc::worker
