#include "server/handlers/section_handlers.h"

#include "core/rejection/limits.h"
#include "server/convert/resolved_section.h"
#include "server/convert/section_messages.h"
#include "server/files/files.h"

namespace mechc::server {
namespace {

constexpr Range kBatchSize{.min = 1, .max = 2000};

// Builds the section, and gives the answer its report, and its analysis if that is asked for.
template <typename Answer>
std::optional<Section> Build(const v1::Section& asked, bool analyze, const CallContext& call,
                             Rejection& rejection, Answer& answer) {
  std::optional<Section> section =
      BuildSection(FromProto(asked), rejection, call.checkpoint("building the section"));
  if (!section) return std::nullopt;
  try {
    if (analyze) {
      ToProto(Analyze(*section, call.checkpoint("analyzing the section")),
              *answer.mutable_analysis());
    }
  } catch (const TooIntricate& fault) {
    rejection.Add(CannotHave("analyze", "is set", fault));
    return std::nullopt;
  }
  ToProto(section->report, *answer.mutable_report());
  return section;
}

template <typename Response>
void Resolve(const v1::Section& asked, const Section& section, Response& response) {
  // A field that is held as unknown is sent as it is.
  auto& as_bytes = *Response::GetReflection()->MutableUnknownFields(&response);
  *as_bytes.AddLengthDelimited(Response::kResolvedFieldNumber) =
      SerializeResolved(section.resolved, asked);
  AddDefaulted(section.resolved, *response.mutable_defaulted());
}

// Whether all but its files takes only microseconds.
bool IsQuickToBuild(const auto& request) {
  return !request.section().has_custom() && !request.analyze();
}

}  // namespace

grpc::Status HandleBuildSection(const v1::BuildSectionRequest& request,
                                v1::BuildSectionResponse& response, const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request.formats(), Subject::kSection, rejection);
  const auto section = Build(request.section(), request.analyze(), call, rejection, response);
  if (!section) return call.Reject(rejection);

  Resolve(request.section(), *section, response);
  ToProto(section->shape, *response.mutable_outline());
  files.Write(*section, call, response);
  return grpc::Status::OK;
}

Lane SectionLane(const v1::BuildSectionRequest& request) {
  return IsQuickToBuild(request) && request.formats().empty() ? Lane::kRpcThread : Lane::kJobs;
}

grpc::Status HandleBuildMember(const v1::BuildMemberRequest& request,
                               v1::BuildMemberResponse& response, const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request.formats(), Subject::kMember, rejection);
  Extrusion extrusion = CheckExtrusion(FromProto(request), rejection);
  auto section = Build(request.section(), request.analyze(), call, rejection, response);
  if (!section) return call.Reject(rejection);

  Member member{std::move(extrusion), *std::move(section)};
  Resolve(request.section(), member.section, response);
  for (const std::string_view name : member.defaulted) response.add_defaulted(std::string(name));
  ToProto(member, *response.mutable_member());
  auto write = [files, built = std::move(member), &response](const CallContext& context) {
    files.Write(built, context, response);
    return grpc::Status::OK;
  };
  const bool lacks_worker = files.Has(v1::FORMAT_STEP) && call.worker == nullptr;
  return lacks_worker ? call.ContinueWithWorker(std::move(write)) : write(call);
}

Lane MemberLane(const v1::BuildMemberRequest& request) {
  if (!IsQuickToBuild(request)) return Lane::kJobs;
  if (request.formats().empty()) return Lane::kRpcThread;
  Rejection rejection;
  if (!RequestedFiles(request.formats(), Subject::kMember, rejection).Has(v1::FORMAT_STEP)) {
    return Lane::kJobs;
  }
  // A rejection does not wait for a worker, and it takes only microseconds to foresee one.
  CheckExtrusion(FromProto(request), rejection);
  return BuildSection(FromProto(request.section()), rejection) ? Lane::kWorkers : Lane::kJobs;
}

grpc::Status HandleBatch(const v1::BatchBuildSectionsRequest& request,
                         v1::BatchBuildSectionsResponse& response, const CallContext& call) {
  const Quantity size{.scope = Scope::kRequest,
                      .name = "sections",
                      .unit = "",
                      .value = static_cast<double>(request.sections_size()),
                      .subject = "the number of sections"};
  Rejection faults;
  CheckRange(size, kBatchSize, faults);
  const Extrusion extrusion = CheckExtrusion(FromProto(request.member()), faults);
  if (!faults.empty()) return call.Reject(faults);

  for (const v1::Section& item : request.sections()) {
    call.ThrowIfExpired("building the sections");
    v1::SectionResult& result = *response.add_results();
    Rejection rejection;
    std::optional<Section> section = Build(item, request.analyze(), call, rejection, result);
    if (!section) {
      call.metrics.Count(rejection);
      ToProto(rejection, *result.mutable_rejection());
      continue;
    }
    if (request.include_outlines()) ToProto(section->shape, *result.mutable_outline());
    if (request.has_member())
      ToProto(Member{extrusion, *std::move(section)}, *result.mutable_member());
  }
  return grpc::Status::OK;
}

}  // namespace mechc::server
