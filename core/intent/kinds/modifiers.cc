#include "core/intent/kinds/modifiers.h"

#include <utility>

#include <fmt/format.h>

#include "core/intent/queries.h"

namespace mechc::part {
namespace {

using Action = decltype(Modifier::action);

void ReadDepth(Params& params, Hole& hole) {
  const bool is_through = params.Flag("through");
  hole.depth = params.FigureIfGiven("depth");
  if (!params.IsSound()) return;
  if (is_through && hole.depth) {
    params.Reject("depth", Reason::kConflict, "excludes through; give one");
  } else if (!is_through && !hole.depth) {
    params.Reject("depth", Reason::kMissing, "is missing; give it, or set through to true");
  }
}

void ReadCounterbore(Params& params, Hole& hole) {
  for (const char* name : {"counterbore_diameter", "counterbore_depth"}) {
    if (!params.Has(name)) params.Reject(name, Reason::kMissing, "is missing, for a counterbore");
  }
  const auto& [diameter, depth] = hole.counterbore.emplace(params.Figure("counterbore_diameter"),
                                                           params.Figure("counterbore_depth"));
  params.AtLeast("counterbore_diameter", diameter, hole.diameter.value + kLeastSizeMm,
                 "to be wider than the hole");
  if (!hole.depth) return;
  params.AtLeast("depth", *hole.depth, depth.value + kLeastSizeMm, "to pass the counterbore");
}

void ReadCountersink(Params& params, Hole& hole) {
  if (!params.Has("countersink_diameter")) {
    params.Reject("countersink_diameter", Reason::kMissing, "is missing, for a countersink");
  } else if (hole.counterbore) {
    params.Reject("countersink_diameter", Reason::kConflict, "excludes a counterbore; give one");
  }
  const auto& [diameter, angle] = hole.countersink.emplace(params.Figure("countersink_diameter"),
                                                           params.Figure("countersink_angle_deg"));
  params.AtLeast("countersink_diameter", diameter, hole.diameter.value + kLeastSizeMm,
                 "to be wider than the hole");
  if (!hole.depth) return;
  const double cone_depth = (diameter.value - hole.diameter.value) / 2 * Cot(angle.value / 2);
  params.AtLeast("depth", *hole.depth, cone_depth + kLeastSizeMm, "to pass the countersink");
}

void ReadFace(Params& params, Hole& hole) {
  const Heading axis = params.Direction("axis");
  hole.face = params.Has("face") ? params.Direction("face") : Heading{axis.axis};
  if (!params.IsSound() || !params.Has("axis")) return;
  const bool has_two_ends =
      hole.depth || hole.counterbore || hole.countersink || params.Has("start");
  if (hole.face.axis != axis.axis) {
    params.Reject("face", Reason::kConflict,
                  fmt::format("is {}, which is not on the axis {}", hole.face.Name(), axis.Name()));
  } else if (axis.sign < 0 && has_two_ends && !params.Has("face")) {
    params.Reject("axis", Reason::kAmbiguous,
                  fmt::format("is {}, which may be where the hole comes from or where it goes; "
                              "give the side that it enters from as face",
                              axis.Name()));
  }
}

Action ReadHole(Params& params) {
  Hole hole;
  hole.diameter = params.Figure("diameter");
  hole.at = {params.FigureIfGiven("x"), params.FigureIfGiven("y"), params.FigureIfGiven("z")};
  ReadDepth(params, hole);
  if (params.Has("counterbore_diameter") || params.Has("counterbore_depth")) {
    ReadCounterbore(params, hole);
  }
  if (params.Has("countersink_diameter") || params.Has("countersink_angle_deg")) {
    ReadCountersink(params, hole);
  }
  ReadFace(params, hole);
  hole.axial_coordinate = std::exchange(hole.at[hole.face.axis], params.FigureIfGiven("start"));
  return hole;
}

Action ReadFillet(Params& params) {
  return Blend{false, params.Figure("radius"), ReadSelector(params)};
}

Action ReadChamfer(Params& params) {
  return Blend{true, params.Figure("distance"), ReadSelector(params)};
}

Action ReadShell(Params& params) {
  const auto* word = params.Raw("open_face").If<std::string>();
  const bool is_closed = word != nullptr && SameName(*word, "none");
  return Shell{params.Figure("thickness"),
               is_closed ? std::nullopt : std::optional(params.Direction("open_face"))};
}

// The count at which a copy would first lie on the original.
void CheckTurns(const Pattern& pattern, Params& params) {
  for (int copies = 1; copies < pattern.count.value; ++copies) {
    if (std::abs(std::remainder(copies * pattern.pitch.value, 360)) > kToleranceMm) continue;
    return params.AtMost("count", pattern.count, copies, "to keep a copy off the original");
  }
}

Action ReadPattern(Params& params) {
  Pattern pattern;
  pattern.count = params.Figure("count");
  pattern.is_circular = params.Has("step_deg");
  const std::string_view pitch = pattern.is_circular ? "step_deg" : "spacing";
  pattern.pitch = params.Figure(pitch);
  pattern.axis =
      params.Has("axis") ? params.Direction("axis") : Heading{pattern.is_circular ? 2 : 0};
  if (pattern.count.value == 1) return Repeat{{pattern}};

  if (std::abs(pattern.pitch.value) < kLeastSizeMm) {
    params.AtLeast(pitch, pattern.pitch, kLeastSizeMm, "in size to keep a copy off the original");
  } else if (pattern.is_circular) {
    CheckTurns(pattern, params);
  } else {
    params.AtMost("count", pattern.count,
                  1 + std::floor(2 * kFarthestMm / std::abs(pattern.pitch.value)),
                  fmt::format("to keep the row within {} mm", 2 * kFarthestMm));
  }
  return Repeat{{pattern}};
}

}  // namespace

const std::vector<ModifierKind>& ModifierKinds() {
  constexpr std::string_view kOnAxis =
      "Where its axis lies. Left out, the centre of the target's bounding box. Along the axis, "
      "use start";
  static const Param edges = Param{"edges", "Which of the target's edges", Param::kEdges}.Or("all");
  static const std::vector<ModifierKind> kinds{
      {{"hole",
        "A round hole with a flat bottom. Depths count from where its axis first meets material, "
        "and all above that is cleared",
        {Size("diameter", "Across"), Param{"through", "Or depth", Param::kFlag}.Or(false),
         Size("depth", "Or through").Or(),
         Param{"axis", "What it runs along. Or face", Param::kDirection}.Or("+z"),
         Param{"face", "The side that it enters from. Left out, the axis's positive side",
               Param::kDirection}
             .Or(),
         Coordinate("x", kOnAxis).Or(), Coordinate("y", kOnAxis).Or(),
         Coordinate("z", kOnAxis).Or(),
         Coordinate("start", "Where on its axis it enters. Left out, from outside the target").Or(),
         Size("counterbore_diameter", "With counterbore_depth").Or(),
         Size("counterbore_depth", "With counterbore_diameter").Or(),
         Size("countersink_diameter", "At the surface").Or(),
         Angle("countersink_angle_deg", "The whole angle of the cone", 1, 179).Or(90.0)}},
       ReadHole},
      {{"fillet", "Rounds edges", {Size("radius", "Of the round"), edges}}, ReadFillet},
      {{"chamfer", "Bevels edges", {Size("distance", "From the edge, on each face"), edges}},
       ReadChamfer},
      {{"shell",
        "Hollows inward. Inner walls meet in sharp corners",
        {Size("thickness", "Of the walls"),
         {.name = "open_face",
          .description = "The outermost flat faces that look this way are left open",
          .type = Param::kDirection,
          .words = {"none"}}}},
       ReadShell},
      {{"pattern",
        "Copies a feature, a hole, an earlier pattern or, with no target, the whole part",
        {Count("count", "With the original", Between(1, kMostCopies)),
         Coordinate("spacing", "Along the axis. Or step_deg").Or(),
         Angle("step_deg", "About the world axis, right-handed. Or spacing", -360, 360).Or(),
         Param{"axis", "Left out, +x for spacing and +z for step_deg", Param::kDirection}.Or()},
        {"spacing", "step_deg"}},
       ReadPattern}};
  return kinds;
}

std::optional<Modifier> ReadModifier(const Entry& entry, size_t index, Variables& variables,
                                     Rejection& rejection) {
  const Step step{Item("modifiers", index), entry.id};
  const ModifierKind* kind = FindKind(ModifierKinds(), entry, step.path, rejection);
  if (kind == nullptr) return std::nullopt;
  Params params(entry.params, step.path, *kind, variables, rejection);
  Modifier modifier{step, kind->read(params)};
  if (auto* repeat = std::get_if<Repeat>(&modifier.action)) repeat->patterns.front().step = step;
  return modifier;
}

}  // namespace mechc::part
