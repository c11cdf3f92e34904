#include "core/section/custom/joints.h"

#include <algorithm>
#include <array>

#include "core/geometry/distance.h"

namespace mechc::custom {
namespace {

double ShorterSide(const RoundablePath& path, size_t corner) {
  return std::min(path.SideBefore(corner).PathLength(), path.SideAfter(corner).PathLength());
}

}  // namespace

Joints::Joints(const Drawing& drawing, const std::vector<Ring>& figures, const Combination& sharp)
    : drawing_(drawing), sharp_(sharp), finder_(sharp), loops_(LoopsOf(figures)), tree_(loops_) {
  for (const Ring& ring : sharp.rings) paths_.emplace_back(PathOf(ring));
}

bool Joints::IsJoint(const RoundablePath& own, Corner corner, double radius) const {
  const Point at = own.SideAfter(corner.side).from;
  const std::optional<Corner> joint = finder_.Find(at);
  if (!joint || sharp_.pinches.Find(at)) return false;
  const RoundablePath& whole = paths_[joint->ring];
  const bool is_exact = Length(whole.SideAfter(joint->side).from - at) < 2 * kNothingMm;
  // A point that is just inside another figure, or just short of it, was meant to be on it.
  const double reach = is_exact && !sharp_.gap_ends.Find(at) ? kNothingMm : sharp_.Reach();
  const std::array point{Edge{at, at}};
  if (tree_.ComesWithin(reach, point, corner.ring)) return true;
  if (!is_exact) return false;

  // Only this polygon has the point, but another may lengthen the sides that its fillet needs.
  if (!own.FitsAlone(corner.side, radius)) {
    return ShorterSide(whole, joint->side) > ShorterSide(own, corner.side) + kNothingMm ||
           whole.FitsAlone(joint->side, radius);
  }
  return whole.FitsAlone(joint->side, radius) &&
         SharesASide(corner.ring, own.SpandrelAt(corner.side, radius));
}

bool Joints::SharesASide(size_t figure, const Spandrel& spandrel) const {
  const auto is_shared = [&](const Edge& leg, double share) {
    const Point point = leg.PointAt(share);
    const auto continues = [&](const EdgeTree::Item& side) {
      return Distance(point, *side.edge) < kNothingMm &&
             drawing_.IsVoid(side.loop) == drawing_.IsVoid(figure) &&
             Length(TangentAt(*side.edge, point) - TangentAt(leg, point)) < kSmoothTurn;
    };
    return tree_.FindNear({point, point}, kNothingMm, continues, figure).has_value();
  };
  constexpr double kJustInside = 0.001;
  return is_shared(spandrel.legs.front(), kJustInside) ||
         is_shared(spandrel.legs.back(), 1 - kJustInside);
}

}  // namespace mechc::custom
