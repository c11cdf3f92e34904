// The kind of sketch that is made of other sketches.

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

bool AreOnOnePlane(const Sketch& one, const Sketch& other) {
  if (one.on || other.on) return false;
  const Axes a = AxesOf(one.plane);
  const Axes b = AxesOf(other.plane);
  return (a.origin - b.origin).Length() + (a.x - b.x).Length() + (a.z - b.z).Length() < kNothingMm;
}

std::vector<size_t> ReadMembers(std::string_view name, Params& params, Draft& draft,
                                const Sketch& whole) {
  std::vector<size_t> places;
  if (name != "add" && !params.Has(name)) return places;
  const List& members = params.Items(name, "a list of sketches or their ids", "sketches",
                                     Between(name == "add" ? 1 : 0, kMostCombined));
  for (size_t i = 0; i < members.size(); ++i) {
    const std::optional<size_t> place = draft.sketches.Use(members[i], Item(params.Path(name), i));
    if (!place) continue;
    const Sketch& member = draft.sketches.used()[*place];
    if (member.has_own_plane && !AreOnOnePlane(member, whole)) {
      params.Reject(Item(name, i), Reason::kConflict,
                    "has a plane of its own, but lies in that of the combine; give plane, on and "
                    "offset only on the combine");
    }
    places.push_back(*place);
  }
  return places;
}

void ReadCombination(Params& params, Draft& draft, Sketch& sketch) {
  sketch.figure = Combination{ReadMembers("add", params, draft, sketch),
                              ReadMembers("cut", params, draft, sketch),
                              ReadMembers("intersect", params, draft, sketch)};
}

}  // namespace

SketchKind CombinationKind() {
  return {
      {"combine",
       "This is made of other sketches, which lie in its plane.",
       {{"add", "These are united first.", Param::kCombined},
        Param{"cut", "These are then cut away.", Param::kCombined}.Or(),
        Param{"intersect", "Last, only what lies in each of these stays.", Param::kCombined}.Or()}},
      ReadCombination};
}

}  // namespace mechc::part
