// Makes a command's calls, to the endpoint on the command line or else to a private server, and
// turns a failed call into a message and an exit code.
#pragma once

#include <memory>
#include <optional>

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/sync_stream.h>

#include "client/cli/build_progress.h"
#include "client/cli/command_line.h"
#include "client/cli/private_server.h"
#include "client/common/failure.h"

namespace mechc::cli {

class Connection {
 public:
  // Throws Failure if nothing answers. A private server loads the CAD kernel only if it is needed.
  // Any `arguments` take the place of our service config.
  explicit Connection(const CommandLine& line, bool needs_worker = false,
                      const std::optional<grpc::ChannelArguments>& arguments = std::nullopt);

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // Makes one unary call. Any status but OK is thrown as a Failure with its exit code.
  template <typename Stub, typename Request, typename Response>
  Response Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                const Request& request) const {
    Response response;
    Check(Try(method, request, response));
    return response;
  }

  // Try and Check are the two halves of Call, for a caller that may retry after a failure.
  template <typename Stub, typename Request, typename Response>
  grpc::Status Try(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                   const Request& request, Response& response) const {
    const auto attempt = [&] {
      grpc::ClientContext context;
      context.set_deadline(deadline_);
      Stub stub(channel_);
      return (stub.*method)(&context, request, &response);
    };
    const grpc::Status status = attempt();
    return ReconnectAfter(status) ? attempt() : status;
  }
  void Check(const grpc::Status& status) const;

  // Does what Try does for a streamed call, whose chunks make up `response`. It shows progress.
  template <typename Stub, typename Request, typename Event>
  grpc::Status TryStream(std::unique_ptr<grpc::ClientReader<Event>> (Stub::*method)(
                             grpc::ClientContext*, const Request&),
                         const Request& request, google::protobuf::Message& response) const {
    BuildProgress progress;
    for (int attempt = 1;; ++attempt) {
      Stub stub(channel_);
      grpc::ClientContext context;
      context.set_deadline(deadline_);
      const auto reader = (stub.*method)(&context, request);
      std::string reply;
      bool has_heard = false;
      for (Event event; reader->Read(&event); has_heard = true) {
        if (event.has_progress()) progress.Started(event.progress());
        if (event.has_chunk()) progress.Received(reply.append(event.chunk()).size());
      }
      grpc::Status status = reader->Finish();
      if (status.ok()) return ParseChunks(reply, response);
      // gRPC never retries a call that has had a message.
      const bool is_broken = has_heard && status.error_code() == grpc::UNAVAILABLE;
      if (!(is_broken || ReconnectAfter(status)) || !AwaitRetry(attempt)) return status;
      progress.Retrying();
    }
  }

  // One timeout covers the connection and all calls together, unless it is restarted.
  void RestartTimeout() { deadline_ = DeadlineIn(timeout_s_); }

 private:
  static grpc::Status ParseChunks(const std::string& reply, google::protobuf::Message& response);
  // Pauses after this many attempts. Returns false at once if no attempt or no time is left.
  bool AwaitRetry(int attempts) const;
  // Connects anew if the call failed because all replicas are draining, and says whether it did.
  // A load balancer then chooses another, and a lone server still takes calls for a while.
  bool ReconnectAfter(const grpc::Status& status) const;

  std::optional<PrivateServer> private_server_;
  std::string endpoint_;
  TlsOptions tls_;
  bool json_;
  double timeout_s_;
  std::chrono::system_clock::time_point deadline_;
  mutable std::shared_ptr<grpc::Channel> channel_;
};

// Returns the failure for a reply that lacks what was asked for, because the server is too old.
inline Failure OlderServer(const std::string& task) {
  return {ExitCode::kFailed, "the server is of a release that cannot " + task};
}

}  // namespace mechc::cli
