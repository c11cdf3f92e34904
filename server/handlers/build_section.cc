#include "server/files/files.h"
#include "server/handlers/handlers.h"
#include "server/handlers/section_answer.h"

namespace mechc::server {

grpc::Status HandleBuildSection(const v1::BuildSectionRequest& request,
                                v1::BuildSectionResponse& response, const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request.formats(), Subject::kSection, rejection);
  AnalysisOptions options = AnalysisOptionsIn(request);
  options.wants_picture = files.HasDrawings();
  CheckAnalysisOptions(options, /*is_for_member=*/false, rejection);
  const auto section = BuildAsked(request.section(), call, rejection, response);
  if (!section) return call.Reject(rejection);
  const auto findings = AddAnalysis(*section, options, call, rejection, response);
  if (!rejection.empty()) return call.Reject(rejection);

  AddSection(request, *section, {}, call, response);
  files.Write(*section, call, response, findings);
  return grpc::Status::OK;
}

bool IsQuickSection(const v1::BuildSectionRequest& request) {
  return IsQuickToBuild(request) && request.formats().empty();
}

}  // namespace mechc::server
