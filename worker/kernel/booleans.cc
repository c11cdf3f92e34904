#include "worker/kernel/booleans.h"

#include <algorithm>

#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepPrimAPI_MakeBox.hxx>

#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

// The halves of a split touch, so a boolean would leave a crack between two that it joins. Those
// that the tools reach are therefore given to it one by one, and the rest are left as they are.
Body UnitedWithHalves(const Body& body, const std::vector<Body>& tools) {
  const TopoDS_Shape added = Together(Mapped(tools, &Body::shape));
  std::vector<Body> joined;
  std::vector<Body> apart;
  for (const Body& half : body.Solids())
    (BRepExtrema_DistShapeShape(half.shape(), added).Value() < kSameMm ? joined : apart)
        .push_back(half);
  Append(tools, joined);
  apart.push_back(UnionOf(joined).Copy());
  return Body::Gathered(apart);
}

}  // namespace

Body United(const Body& body, const std::vector<Body>& others) {
  if (HasHalves(body) && std::ranges::none_of(others, HasHalves))
    return UnitedWithHalves(body, others);
  return Combined(BOPAlgo_FUSE, body, others).body;
}

Body Intersected(const Body& body, const Body& other) {
  return Combined(BOPAlgo_COMMON, body, {other}).body;
}

Remainder Less(const Body& body, const std::vector<Body>& tools) {
  return Combined(BOPAlgo_CUT, body, tools, /*seeks_idle=*/true);
}

Body Trimmed(const Body& body, const std::vector<Body>& tools) {
  return Combined(BOPAlgo_CUT, body, tools).body;
}

// One boolean splits each body by all that it meets, so a crowd is united by halves.
Body UnionOf(std::span<const Body> bodies) {
  constexpr ptrdiff_t kMostMet = 4;
  if (bodies.size() == 1) return bodies.front();
  std::vector<Bnd_Box> boxes;
  for (const Body& body : bodies) boxes.push_back(LooseBounds(body.shape()));
  const auto is_in_crowd = [&](const Bnd_Box& box) {
    return std::ranges::count_if(boxes, [&](const Bnd_Box& other) { return Overlap(box, other); }) >
           kMostMet;
  };
  if (std::ranges::none_of(boxes, is_in_crowd))
    return United(bodies.front(), {bodies.begin() + 1, bodies.end()});
  const size_t half = bodies.size() / 2;
  return United(UnionOf(bodies.first(half)), {UnionOf(bodies.subspan(half))});
}

Body HalfSpace(const gp_Ax1& plane, const Body& within, const part::Step& maker) {
  const Bnd_Box box = LooseBounds(within.shape());
  const gp_XYZ middle = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  const double reach = std::sqrt(box.SquareExtent());
  const double height = (middle - plane.Location().XYZ()).Dot(plane.Direction().XYZ());
  gp_Ax2 axes(middle - plane.Direction().XYZ() * height, plane.Direction());
  axes.Translate(gp_Vec(axes.XDirection().XYZ() + axes.YDirection().XYZ()) * -reach);
  return {BRepPrimAPI_MakeBox(axes, 2 * reach, 2 * reach, std::abs(height) + reach), maker};
}

}  // namespace mechc::worker
