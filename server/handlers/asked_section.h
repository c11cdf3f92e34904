// Builds the section that a request asks for, which may have to be read from a drawing first.
#pragma once

#include "server/convert/composite_messages.h"
#include "server/convert/drawing_messages.h"
#include "server/convert/section_messages.h"
#include "server/rpc.h"

namespace mechc::server {

// For a composite, this fills in the answer's `composite`. For a drawing, it fills in the answer's
// `drawing`, and `resolved.custom` if it has that.
std::optional<Section> BuildAsked(const v1::Section& asked, const CallContext& call,
                                  Rejection& rejection, auto& answer) {
  const Checkpoint checkpoint = call.checkpoint("building the section");
  const auto add_composite = [&](const Section& section) {
    if (!section.regions.empty()) ToProto(section.regions, *answer.mutable_composite());
  };
  if (!asked.has_drawing()) {
    std::optional<Section> section = BuildSection(FromProto(asked), rejection, checkpoint);
    if (section) add_composite(*section);
    return section;
  }

  std::optional<drawing::DrawnSection> drawn =
      BuildDrawnSection(FromProto(asked.drawing()), FromProto(asked), rejection, checkpoint);
  if (!drawn) return std::nullopt;
  ToProto(drawn->account, *answer.mutable_drawing());
  if constexpr (requires { answer.resolved(); }) {
    ToProto(drawn->shape, *answer.mutable_resolved()->mutable_custom());
  }
  add_composite(drawn->section);
  return std::move(drawn->section);
}

}  // namespace mechc::server
