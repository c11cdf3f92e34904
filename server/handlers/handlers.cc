#include "server/handlers/handlers.h"

#include "server/handlers/build_part.h"

namespace mechc::server {
namespace {

// Wraps a method's typed functions in an Rpc, whose functions take any message.
template <typename Request, typename Response>
Rpc Bind(std::string_view name, Handler<Request, Response>* handle, auto is_quick) {
  return {name, Request::default_instance(), Response::default_instance(),
          [handle](const Rpc::Message& request, Rpc::Message& response, const CallContext& call) {
            return handle(static_cast<const Request&>(request), static_cast<Response&>(response),
                          call);
          },
          [is_quick](const Rpc::Message& request) {
            return is_quick(static_cast<const Request&>(request));
          }};
}

// Returns a method that handles the `request` inside its own as `unary` does. Its response is that
// of `unary` too, and the transport cuts it into chunks.
template <typename StreamRequest>
Rpc Streamed(std::string_view name, const Rpc& unary) {
  const auto inner = [](const Rpc::Message& request) -> const Rpc::Message& {
    return static_cast<const StreamRequest&>(request).request();
  };
  return {name, StreamRequest::default_instance(), unary.response_type,
          [inner, handle = unary.handle](const Rpc::Message& request, Rpc::Message& response,
                                         const CallContext& call) {
            return handle(inner(request), response, call);
          },
          [inner, is_quick = unary.is_quick](const Rpc::Message& request) {
            return is_quick(inner(request));
          }};
}

constexpr auto kAlwaysQuick = [](const Rpc::Message& /*request*/) { return true; };
constexpr auto kNeverQuick = [](const Rpc::Message& /*request*/) { return false; };

}  // namespace

const Api& GeometryApi() {
  static const Rpc member = Bind("BuildMember", HandleBuildMember, IsQuickMember);
  static const Rpc part = Bind("BuildPart", HandleBuildPart, kNeverQuick);
  static const Rpc frame = Bind("BuildFrame", HandleBuildFrame, kNeverQuick);
  static const Api api{.rpcs =
                           {
                               Bind("ListProfiles", HandleListProfiles, kAlwaysQuick),
                               Bind("BuildSection", HandleBuildSection, IsQuickSection),
                               member,
                               Streamed<v1::StreamMemberRequest>("StreamMember", member),
                               Bind("BatchBuildSections", HandleBatchBuildSections, kNeverQuick),
                               part,
                               Streamed<v1::StreamPartRequest>("StreamPart", part),
                               frame,
                               Streamed<v1::StreamFrameRequest>("StreamFrame", frame),
                               Bind("GetIntentSchema", HandleGetIntentSchema, kAlwaysQuick),
                           },
                       .item_rpcs = {{"StreamSections", AnswerStreamedSection}}};
  return api;
}

}  // namespace mechc::server
