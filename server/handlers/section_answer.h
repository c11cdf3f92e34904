// The steps that BuildSection, BuildMember and BatchBuildSections share. These are templates
// because the three RPCs have different message types, whose fields have the same names.
#pragma once

#include <optional>

#include "server/convert/section_messages.h"
#include "server/handlers/asked_section.h"
#include "server/rpc.h"

namespace mechc::server {

// Builds the section, and gives the answer its report and, with `analyze`, its analysis. Returns
// nothing if `rejection` has a fault.
std::optional<Section> BuildAndReport(const v1::Section& asked, bool analyze,
                                      const CallContext& call, Rejection& rejection, auto& answer) {
  std::optional<Section> section = BuildAsked(asked, call, rejection, answer);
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

// Fills in the response's `resolved` and `defaulted`.
void AddResolved(const v1::Section& asked, const Section& section, auto& response) {
  ToProto(section.resolved, *response.mutable_resolved());
  if (asked.has_custom()) *response.mutable_resolved()->mutable_custom() = asked.custom();
  AddDefaulted(section.resolved, *response.mutable_defaulted());
}

// Whether BuildAndReport takes only microseconds for this request.
bool IsQuickToBuild(const auto& request) {
  return !request.section().has_custom() && !request.section().has_drawing() && !request.analyze();
}

}  // namespace mechc::server
