#include "core/section/composite/member_material.h"
#include "server/files/files.h"
#include "server/handlers/handlers.h"
#include "server/handlers/section_answer.h"

namespace mechc::server {

grpc::Status HandleBuildMember(const v1::BuildMemberRequest& request,
                               v1::BuildMemberResponse& response, const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request.formats(), Subject::kMember, rejection);
  Extrusion extrusion = CheckExtrusion(
      OptionsFor(request.section().profile(), FromProto(request), rejection), rejection);
  AnalysisOptions options = AnalysisOptionsIn(request);
  options.straps = request.straps();
  options.wants_picture = files.HasDrawings();
  CheckAnalysisOptions(options, /*is_for_member=*/true, rejection);
  auto section = BuildAsked(request.section(), call, rejection, response);
  if (!section) return call.Reject(rejection);
  TakeMaterialFrom(*section, FromProto(request), extrusion, rejection);
  if (!rejection.empty()) return call.Reject(rejection);

  Member member{std::move(extrusion), *std::move(section)};
  AddSection(request, member.section, member.defaulted, call, response);
  ToProto(member, *response.mutable_member());
  const auto findings = AddAnalysis(member, options, call, rejection, response);
  if (!rejection.empty()) return call.Reject(rejection);
  if (files.size() > 0) {
    v1::Progress progress;
    progress.set_path("formats");
    call.tell_progress(progress);
  }
  files.Write(member, call, response, findings);
  return grpc::Status::OK;
}

bool IsQuickMember(const v1::BuildMemberRequest& request) {
  return IsQuickToBuild(request) && request.formats().empty();
}

}  // namespace mechc::server
