// The steps that BuildSection, BuildMember and BatchBuildSections share. These are templates
// because the three RPCs have different message types, whose fields have the same names.
#pragma once

#include <optional>

#include "server/convert/analysis_messages.h"
#include "server/convert/composite_messages.h"
#include "server/convert/section_messages.h"
#include "server/handlers/asked_section.h"
#include "server/rpc.h"

namespace mechc::server {

// Builds the section, and gives the answer its report. Returns nothing if `rejection` has a fault.
std::optional<Section> BuildAndReport(const v1::Section& asked, const CallContext& call,
                                      Rejection& rejection, auto& answer) {
  std::optional<Section> section = BuildAsked(asked, call, rejection, answer);
  if (!section) return std::nullopt;
  ToProto(section->report, *answer.mutable_report());
  if (!section->regions.empty()) ToProto(section->regions, *answer.mutable_composite());
  return section;
}

// Analyzes a section or a member, if that is asked for, and adds the results to an answer that has
// its report and any member. Returns what the pictures show of them.
template <typename Built>
std::optional<Findings> AddAnalysis(const Built& built, const AnalysisOptions& options,
                                    const CallContext& call, Rejection& rejection, auto& answer) {
  std::optional<Analysis> analysis =
      Analyze(built, options, rejection, call.checkpoint("analyzing the section"));
  if (!analysis) return std::nullopt;
  if (answer.has_composite()) {
    ToProto(*analysis, *answer.mutable_composite()->mutable_analysis());
  } else {
    ToProto(*analysis, *answer.mutable_analysis());
  }
  if (analysis->stresses) ToProto(*analysis->stresses, *answer.mutable_stresses());
  if constexpr (std::is_same_v<Built, Member>) {
    if (analysis->member_torsion)
      AddTorsion(built, *analysis->member_torsion, *answer.mutable_member());
  }
  Findings findings = FindingsOf(*std::move(analysis));
  if (const std::optional<Loads>& loads = options.loads; loads && findings.stress) {
    findings.stress->cause = {loads->axial, loads->shear, loads->moment, loads->torque};
  }
  return findings;
}

// Fills in the response's `resolved` and `defaulted`.
void AddResolved(const v1::Section& asked, const Section& section, auto& response) {
  ToProto(section.resolved, *response.mutable_resolved());
  if (asked.has_custom()) *response.mutable_resolved()->mutable_custom() = asked.custom();
  AddDefaulted(section.resolved, *response.mutable_defaulted());
}

// Whether BuildAndReport takes only microseconds for this request.
bool IsQuickToBuild(const auto& request) {
  return !request.section().has_custom() && !request.section().has_drawing() &&
         !request.analyze() && !request.has_loads();
}

}  // namespace mechc::server
