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
  const MemberOptions options = FromProto(request.member());
  CheckExtrusion(options, faults);
  if (!faults.empty()) return call.Reject(faults);

  for (const v1::Section& item : request.sections()) {
    call.ThrowIfExpired("building the sections");
    v1::SectionResult& result = *response.add_results();
    Rejection rejection;
    const Extrusion extrusion =
        CheckExtrusion(OptionsFor(item.profile(), options, rejection), rejection);
    auto section = BuildAndReport(item, request.analyze(), call, rejection, result);
    Extrusion own = extrusion;
    if (section && request.has_member()) {
      TakeMaterialFrom(*section, FromProto(request.member()), own, rejection);
    }
    if (!rejection.empty()) {
      result.Clear();
      call.metrics.Count(rejection);
      ToProto(rejection, *result.mutable_rejection());
      continue;
    }
    if (request.include_outlines()) ToProto(section->shape, *result.mutable_outline());
    if (request.has_member()) {
      ToProto(Member{std::move(own), *std::move(section)}, *result.mutable_member());
    }
  }
  return grpc::Status::OK;
}

}  // namespace mechc::server
