#include "server/handlers/section_result.h"

#include "core/section/composite/member_material.h"
#include "server/convert/section_encoding.h"
#include "server/handlers/section_answer.h"

namespace mechc::server {
namespace {

constexpr int kResultsField = v1::BatchBuildSectionsResponse::kResultsFieldNumber;
static_assert(kResultsField == v1::StreamSectionsResponse::kResultsFieldNumber);

EncodedResult EncodeRejected(const v1::SectionResult& result) {
  Wire wire;
  wire.Message(kResultsField, [&] { wire.AllFieldsOf(result); });
  return {std::move(wire).Take()};
}

// `rest` has all of the result but its report and its outline.
EncodedResult EncodeBuilt(const Section& section, bool includes_outline,
                          const v1::SectionResult& rest) {
  Wire wire;
  size_t outline_bytes = 0;
  wire.Message(kResultsField, [&] {
    EncodeReport(v1::SectionResult::kReportFieldNumber, section.report, wire);
    const size_t start = wire.size();
    if (includes_outline)
      EncodeOutline(v1::SectionResult::kOutlineFieldNumber, section.shape, wire);
    outline_bytes = wire.size() - start;
    wire.AllFieldsOf(rest);
  });
  return {std::move(wire).Take(), outline_bytes, /*is_built=*/true};
}

// Adds the analysis and the files of a section or a member. `Response` is its own RPC's.
template <typename Response>
EncodedResult FinishResult(const auto& built, const Section& section, const ResultOptions& options,
                           const CallContext& call, v1::SectionResult& rest) {
  Rejection rejection;
  const auto findings = AddAnalysis(built, options.analysis, call, rejection, rest);
  if (!rejection.empty()) return ResultOf(rejection, call);
  if (options.files) {
    Response written;
    options.files->Write(built, call, written, findings);
    rest.mutable_files()->Swap(written.mutable_files());
  }
  return EncodeBuilt(section, options.includes_outline, rest);
}

EncodedResult BuildResult(const v1::Section& asked, const ResultOptions& options,
                          const CallContext& call) {
  Rejection rejection;
  std::optional<Extrusion> extrusion;
  if (options.member) {
    extrusion = CheckExtrusion(OptionsFor(asked.profile(), *options.member, rejection), rejection);
  }
  v1::SectionResult rest;
  std::optional<Section> section = BuildAsked(asked, call, rejection, rest);
  if (!section) return ResultOf(rejection, call);
  if (!options.member || !extrusion) {
    return FinishResult<v1::BuildSectionResponse>(*section, *section, options, call, rest);
  }

  Member member{*std::move(extrusion), *std::move(section)};
  TakeMaterialFrom(member.section, *options.member, member, rejection);
  if (!rejection.empty()) return ResultOf(rejection, call);
  ToProto(member, *rest.mutable_member());
  return FinishResult<v1::BuildMemberResponse>(member, member.section, options, call, rest);
}

}  // namespace

EncodedResult ResultOf(const v1::Section& asked, const ResultOptions& options,
                       const CallContext& call) {
  using WallClock = std::chrono::system_clock;
  const auto now = WallClock::now();
  if (call.has_caller_left || now > call.callers_deadline) throw Expired("building the sections");
  CallContext own = call;
  own.deadline = std::min(call.callers_deadline,
                          now + std::chrono::duration_cast<WallClock::duration>(call.job_timeout));
  try {
    return BuildResult(asked, options, own);
  } catch (const Failed& failed) {
    if (failed.status.error_code() != grpc::INVALID_ARGUMENT) throw;
    return ResultOf(failed.status, "formats");
  } catch (const Expired& expired) {
    if (call.has_caller_left || own.deadline == call.callers_deadline) throw;
    return ResultOf(JobTooLongStatus(call.job_timeout.count(), expired.activity), "section");
  }
}

EncodedResult ResultOf(const Rejection& rejection, const CallContext& call) {
  call.metrics.Count(rejection);
  v1::SectionResult result;
  ToProto(rejection, *result.mutable_rejection());
  return EncodeRejected(result);
}

EncodedResult ResultOf(const grpc::Status& status, std::string_view parameter) {
  v1::SectionResult result;
  ToProto(status, parameter, *result.mutable_rejection());
  return EncodeRejected(result);
}

}  // namespace mechc::server
