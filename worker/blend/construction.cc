#include "worker/blend/construction.h"

#include <algorithm>

#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/blend/inlay.h"
#include "worker/blend/rail.h"
#include "worker/blend/tools.h"
#include "worker/blend/wedge.h"
#include "worker/checks/blend.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

// Where three creases meet and one is of the other kind, that one is blended first, and the other
// two then run round it. Returns the creases that must wait for no other, and then the rest.
std::array<std::vector<Crease>, 2> FirstAndLater(const std::vector<Crease>& creases) {
  std::vector<bool> leads(creases.size());
  std::vector<bool> waits(creases.size());
  for (const auto& [vertex, ends] : JunctionsOf(creases)) {
    const auto is_convex = [&](const CreaseEnd& end) { return creases[end.crease].is_convex; };
    const auto convex = std::ranges::count_if(ends, is_convex);
    if (convex == 0 || convex == std::ssize(ends) || ends.size() < 3) continue;
    if (ends.size() > 3) throw Unsound("too many convex and concave edges meet");
    for (const CreaseEnd& end : ends)
      (is_convex(end) == (convex == 1) ? leads : waits)[end.crease] = true;
  }
  std::array<std::vector<Crease>, 2> turns;
  for (size_t i = 0; i < creases.size(); ++i)
    turns[leads[i] && !waits[i] ? 0 : 1].push_back(creases[i]);
  if (turns[0].empty()) std::swap(turns[0], turns[1]);
  return turns;
}

// Returns what is left of the creases in a body, and the new creases that join them.
std::vector<Crease> Remaining(const Blending& later, const Body& body, const part::Step& maker) {
  const Ruler to_later(later.edges());
  const auto is_on_later = [&](const gp_Pnt& point) { return to_later.IsWithin(kLevelMm, point); };
  std::vector<Crease> creases = CreasesOf(body.shape());
  std::erase_if(creases, [&](const Crease& crease) {
    const bool is_new =
        &body.MakerOf(crease.one) == &maker || &body.MakerOf(crease.other) == &maker;
    if (!is_new) return !is_on_later(Wedge(crease, 0.5).apex);
    return !std::ranges::all_of(PartsOf(crease.edge, TopAbs_VERTEX), [&](const TopoDS_Shape& end) {
      return is_on_later(BRep_Tool::Pnt(TopoDS::Vertex(end)));
    });
  });
  return creases;
}

Body WithTools(const Body& body, const Blending& blending, const part::Step& maker) {
  const auto as_bodies = [&](const Shapes& tools) {
    return Mapped(tools, [&](const TopoDS_Shape& tool) { return Body(tool, maker); });
  };
  const auto [cutters, fillers] = ToolsFor(blending, body.shape());
  Body blended = fillers.empty() ? body : United(body, as_bodies(fillers));
  if (!cutters.empty()) blended = Trimmed(blended, as_bodies(cutters));
  CheckBlend({body, blended, blending, maker, Fit::kConstructed});
  return blended;
}

// Returns the blending of only the hoops that no blade can follow.
Blending OffRails(const Blending& blending) {
  Blending rolled{blending.is_chamfer, blending.sizes, {}};
  for (const Hoop& hoop : HoopsAmong(blending.creases)) {
    if (!AreRails(hoop)) Append(hoop, rolled.creases);
  }
  return rolled;
}

Body ConstructedSolid(Body solid, Blending blending, const part::Step& maker) {
  blending = WithTangentEdges(blending, solid.shape());
  if (const Blending rolled = OffRails(blending); !rolled.creases.empty()) {
    solid = Inlaid(solid, rolled, maker);
    blending = blending.Without(rolled.edges()).CarriedTo(solid.shape());
  }
  while (!blending.creases.empty()) {
    blending = WithTangentEdges(blending, solid.shape());
    auto [first, later] = FirstAndLater(blending.creases);
    if (!later.empty() && blending.sizes[0] != blending.sizes[1])
      throw Unsound("an uneven chamfer meets itself");
    blending.creases = std::move(first);
    solid = WithTools(solid, WithTangentEdges(blending, solid.shape()), maker);
    blending.creases = std::move(later);
    if (!blending.creases.empty()) blending.creases = Remaining(blending, solid, maker);
  }
  return solid;
}

}  // namespace

bool CanConstruct(const Blending& whole) {
  return AreRails(whole.Without(OffRails(whole).edges()).creases);
}

Body Constructed(const Body& body, const Blending& blending, const part::Step& maker) {
  return Body::Gathered(Mapped(body.Solids(), [&](const Body& solid) {
    return ConstructedSolid(solid, blending.Within(solid.shape()), maker);
  }));
}

}  // namespace mechc::worker
