#include "server/handlers/handlers.h"

#include "server/files/reply_size.h"
#include "server/handlers/build_part.h"

namespace mechc::server {
namespace {

// Wraps a method's typed functions in an Rpc, whose functions take any message.
template <typename Request, typename Response>
Rpc Bind(std::string_view name, Handler<Request, Response>* handle, auto is_quick,
         std::vector<std::string> (*remedies)(Response&, size_t) = nullptr) {
  return {name,
          Request::default_instance(),
          Response::default_instance(),
          [handle](const Rpc::Message& request, Rpc::Message& response, const CallContext& call) {
            return handle(static_cast<const Request&>(request), static_cast<Response&>(response),
                          call);
          },
          [is_quick](const Rpc::Message& request) {
            return is_quick(static_cast<const Request&>(request));
          },
          [remedies](Rpc::Message& response, size_t limit) {
            return remedies != nullptr ? remedies(static_cast<Response&>(response), limit)
                                       : std::vector<std::string>();
          }};
}

constexpr auto kAlwaysQuick = [](const Rpc::Message& /*request*/) { return true; };
constexpr auto kNeverQuick = [](const Rpc::Message& /*request*/) { return false; };

}  // namespace

const std::vector<Rpc>& Rpcs() {
  static const std::vector<Rpc> rpcs{
      Bind("ListProfiles", HandleListProfiles, kAlwaysQuick),
      Bind("BuildSection", HandleBuildSection, IsQuickSection),
      Bind("BuildMember", HandleBuildMember, IsQuickMember),
      Bind("BatchBuildSections", HandleBatchBuildSections, kNeverQuick, BatchRemedies),
      Bind("BuildPart", HandleBuildPart, kNeverQuick),
      Bind("GetIntentSchema", HandleGetIntentSchema, kAlwaysQuick),
  };
  return rpcs;
}

}  // namespace mechc::server
