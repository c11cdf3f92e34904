// The steps that BuildSection, BuildMember, batches and streams share. These are templates
// because the RPCs have different message types, whose fields have the same names.
#pragma once

#include <optional>
#include <span>

#include "server/convert/analysis_messages.h"
#include "server/convert/section_encoding.h"
#include "server/convert/section_messages.h"
#include "server/handlers/asked_section.h"
#include "server/rpc.h"

namespace mechc::server {

// Analyzes a section or a member, if that is asked for, and adds the results to an answer that has
// any composite and any member. Returns what the pictures show of them.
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

// Fills in the response's `resolved`, `defaulted`, `report` and any `outline`. `also_defaulted` are
// the names that follow the section's own.
template <typename Response>
void AddSection(const auto& request, const Section& section,
                std::span<const std::string_view> also_defaulted, const CallContext& call,
                Response& response) {
  Wire wire;
  EncodeResolved(Response::kResolvedFieldNumber, section.resolved, wire);
  EncodeDefaulted(Response::kDefaultedFieldNumber, section.resolved, wire);
  for (const auto name : also_defaulted) wire.RepeatedString(Response::kDefaultedFieldNumber, name);
  EncodeReport(Response::kReportFieldNumber, section.report, wire);
  if constexpr (requires { response.outline(); }) {
    EncodeOutline(Response::kOutlineFieldNumber, section.shape, wire);
  }
  if (request.section().has_custom()) {
    *response.mutable_resolved()->mutable_custom() = request.section().custom();
  }
  // A custom shape must join the rest of `resolved`, and files are fitted to the whole response.
  if (response.has_resolved() || !request.formats().empty()) {
    response.MergeFromString(std::move(wire).Take());
  } else {
    call.encoded_fields = std::move(wire).Take();
  }
}

// Each says whether the section takes only microseconds.
inline bool IsQuickToBuild(const v1::Section& asked) {
  return !asked.has_custom() && !asked.has_drawing();
}

bool IsQuickToBuild(const auto& request) {
  return IsQuickToBuild(request.section()) && !request.analyze() && !request.has_loads();
}

}  // namespace mechc::server
