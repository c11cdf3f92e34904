#include <array>

#include "server/handlers/handlers.h"
#include "server/handlers/section_result.h"

namespace mechc::server {
namespace {

EncodedResult ResultWithinLimit(const v1::StreamSectionsRequest& request, const CallContext& call) {
  Rejection faults;
  ResultOptions options(request, faults);
  if (!request.formats().empty()) {
    const Subject subject = options.member ? Subject::kMember : Subject::kSection;
    options.analysis.wants_picture =
        options.files.emplace(request.formats(), subject, faults).HasDrawings();
  }
  if (!faults.empty()) return ResultOf(faults, call);

  const auto too_large = [&](const ReplyTooLarge& reply) {
    return ResultOf(ReplyTooLargeStatus(reply, call.max_reply_bytes, "--max-reply-bytes"),
                    options.files              ? "formats"
                    : options.includes_outline ? "include_outlines"
                                               : "section");
  };
  try {
    EncodedResult result = ResultOf(request.section(), options, call);
    if (result.bytes.size() <= call.max_reply_bytes) return result;
    return too_large({result.bytes.size(), {}});
  } catch (const ReplyTooLarge& reply) {
    return too_large(reply);
  }
}

}  // namespace

std::string AnswerStreamedSection(std::string_view request_bytes, const CallContext& call) {
  alignas(std::max_align_t) std::array<char, 2048> room_for_request;
  google::protobuf::Arena arena(room_for_request.data(), room_for_request.size());
  auto& request = *google::protobuf::Arena::CreateMessage<v1::StreamSectionsRequest>(&arena);
  EncodedResult result =
      request.ParseFromArray(request_bytes.data(), static_cast<int>(request_bytes.size()))
          ? ResultWithinLimit(request, call)
          : ResultOf(Malformed(request.GetTypeName()), call);
  call.metrics.streamed_sections(result.is_built).Increment();
  return std::move(result.bytes);
}

}  // namespace mechc::server
