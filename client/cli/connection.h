// Makes a command's calls, to the endpoint on the command line or else to a private server, and
// turns a failed call into a message and an exit code.
#pragma once

#include <memory>
#include <optional>

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "client/cli/command_line.h"
#include "client/cli/private_server.h"
#include "client/common/failure.h"

namespace mechc::cli {

class Connection {
 public:
  // Throws Failure if nothing answers. A private server loads the CAD kernel only if it is needed.
  explicit Connection(const CommandLine& line, bool needs_worker = false,
                      const grpc::ChannelArguments& arguments = {});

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
    grpc::ClientContext context;
    context.set_deadline(deadline_);
    Stub stub(channel_);
    return (stub.*method)(&context, request, &response);
  }
  void Check(const grpc::Status& status) const;

  // One timeout covers the connection and all calls together, unless it is restarted.
  void RestartTimeout() { deadline_ = DeadlineIn(timeout_s_); }

 private:
  std::optional<PrivateServer> private_server_;
  std::string endpoint_;
  bool json_;
  double timeout_s_;
  std::chrono::system_clock::time_point deadline_;
  std::shared_ptr<grpc::Channel> channel_;
};

// Returns the failure for a reply that lacks what was asked for, because the server is too old.
inline Failure OlderServer(const std::string& task) {
  return {ExitCode::kFailed, "the server is of a release that cannot " + task};
}

}  // namespace mechc::cli
