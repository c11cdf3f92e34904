#include "worker/blend/blade.h"

#include <algorithm>

#include <BRepAlgoAPI_Splitter.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

template <typename Value>
Value OrUnsound(const std::optional<Value>& value, const char* cause) {
  if (!value) throw Unsound(cause);
  return *value;
}

}  // namespace

Blade::Blade(const Crease& own, const Blending& blending)
    : crease(own),
      rail(OrUnsound(Rail::Of(own), "an edge changes along its length")),
      tip(OrUnsound(rail.wedge().Tip(blending.is_chamfer, blending.sizes), "it has no room")),
      reach{0, rail.length()} {}

void Blade::Overrun(const CreaseEnd& end, double distance) {
  reach[end.is_last ? 1 : 0] = PlaceOf(end) + (end.is_last ? distance : -distance);
}

// The fences cut the blade in pieces, and those that lie along the crease itself are kept.
Shapes Blade::Solids() const {
  if (reach[1] - reach[0] < -kSameMm) throw Unsound("its corners overlap");
  if (reach[1] - reach[0] < kSameMm) return {};
  const TopoDS_Shape whole = rail.Swept(tip.Outline(), reach[0], reach[1]);
  if (fences.empty()) return {whole};

  const Bnd_Box bounds = LooseBounds(whole);
  BRepAlgoAPI_Splitter splitter;
  splitter.SetArguments(Listed({whole}));
  splitter.SetTools(Listed(Mapped(fences, [&](const TopoDS_Face& fence) -> TopoDS_Shape {
    return ExtendedAcross(fence, bounds);
  })));
  splitter.SetNonDestructive(true);
  splitter.Build();
  if (!splitter.IsDone()) throw Unsound("it cannot end a blend at a face");
  Shapes pieces = PartsOf(splitter.Shape(), TopAbs_SOLID);
  std::erase_if(pieces, [&](const TopoDS_Shape& piece) {
    const Ruler to_piece(PartsOf(piece, TopAbs_EDGE));
    return std::ranges::none_of(std::array{0.02, 0.27, 0.51, 0.76, 0.98}, [&](double share) {
      return to_piece.IsWithin(kSameMm, tip.apex.Transformed(rail.To(share * rail.length())));
    });
  });
  if (pieces.empty()) throw Unsound("it cannot end a blend at a face");
  return pieces;
}

}  // namespace mechc::worker
