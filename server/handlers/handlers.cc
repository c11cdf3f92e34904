#include "server/handlers/handlers.h"

#include "server/convert/catalogue_message.h"
#include "server/files/reply_size.h"
#include "server/handlers/build_part.h"
#include "server/handlers/get_intent_schema.h"
#include "server/handlers/section_handlers.h"

namespace mechc::server {
namespace {

grpc::Status HandleListProfiles(const v1::ListProfilesRequest& /*request*/,
                                v1::ListProfilesResponse& response, const CallContext& /*call*/) {
  DescribeCatalogue(response);
  return grpc::Status::OK;
}

template <typename Request, typename Response>
Rpc Bind(std::string_view name,
         grpc::Status (*handle)(const Request&, Response&, const CallContext&), auto lane,
         std::vector<std::string> (*remedies)(Response&, size_t) = nullptr) {
  return {
      name,
      Request::default_instance(),
      Response::default_instance(),
      [handle](const Rpc::Message& request, Rpc::Message& response, const CallContext& call) {
        return handle(static_cast<const Request&>(request), static_cast<Response&>(response), call);
      },
      [lane](const Rpc::Message& request) { return lane(static_cast<const Request&>(request)); },
      [remedies](Rpc::Message& response, size_t limit) {
        return remedies != nullptr ? remedies(static_cast<Response&>(response), limit)
                                   : std::vector<std::string>();
      }};
}

auto Always(auto answer) {
  return [answer](const auto& /*message*/) { return answer; };
}

}  // namespace

const std::vector<Rpc>& Rpcs() {
  static const std::vector<Rpc> rpcs{
      Bind("ListProfiles", HandleListProfiles, Always(Lane::kRpcThread)),
      Bind("BuildSection", HandleBuildSection, SectionLane),
      Bind("BuildMember", HandleBuildMember, MemberLane),
      Bind("BatchBuildSections", HandleBatch, Always(Lane::kJobs), BatchRemedies),
      Bind("BuildPart", HandleBuildPart, Always(Lane::kJobs)),
      Bind("GetIntentSchema", HandleGetIntentSchema, Always(Lane::kRpcThread)),
  };
  return rpcs;
}

}  // namespace mechc::server
