#include "core/rejection/limits.h"
#include "core/section/composite/member_material.h"
#include "server/handlers/handlers.h"
#include "server/handlers/section_answer.h"

namespace mechc::server {

grpc::Status HandleBatchBuildSections(const v1::BatchBuildSectionsRequest& request,
                                      v1::BatchBuildSectionsResponse& response,
                                      const CallContext& call) {
  constexpr Range kBatchSize{.min = 1, .max = 2000};
  const Quantity size{.scope = Scope::kRequest,
                      .name = "sections",
                      .unit = "",
                      .value = static_cast<double>(request.sections_size()),
                      .subject = "the number of sections"};
  Rejection faults;
  CheckRange(size, kBatchSize, faults);
  AnalysisOptions options = AnalysisOptionsIn(request);
  options.straps = request.member().straps();
  MemberOptions member_options = FromProto(request.member());
  member_options.poisson_ratio = options.poisson_ratio;
  CheckExtrusion(member_options, faults);
  CheckAnalysisOptions(options, request.has_member(), faults);
  if (!faults.empty()) return call.Reject(faults);

  const auto answer = [&](const v1::Section& item, Rejection& rejection,
                          v1::SectionResult& result) {
    const Extrusion extrusion =
        CheckExtrusion(OptionsFor(item.profile(), member_options, rejection), rejection);
    auto section = BuildAndReport(item, call, rejection, result);
    if (!section) return;
    if (request.include_outlines()) ToProto(section->shape, *result.mutable_outline());
    if (!request.has_member()) {
      AddAnalysis(*section, options, call, rejection, result);
      return;
    }
    Member member{extrusion, *std::move(section)};
    TakeMaterialFrom(member.section, member_options, member, rejection);
    if (!rejection.empty()) return;
    ToProto(member, *result.mutable_member());
    AddAnalysis(member, options, call, rejection, result);
  };
  for (const v1::Section& item : request.sections()) {
    call.ThrowIfExpired("building the sections");
    v1::SectionResult& result = *response.add_results();
    Rejection rejection;
    answer(item, rejection, result);
    if (rejection.empty()) continue;
    result.Clear();
    call.metrics.Count(rejection);
    ToProto(rejection, *result.mutable_rejection());
  }
  return grpc::Status::OK;
}

}  // namespace mechc::server
