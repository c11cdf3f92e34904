#include "worker/checks/regions.h"

#include <algorithm>
#include <random>
#include <ranges>

#include <BRep_Tool.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

// A point that is this near a face is on it, and a region that is thinner has no volume.
constexpr double kOnFaceMm = 1e-5;
// This many points are tried in a region's box, and about as many vertices of each body.
constexpr int kSamples = 16;

gp_Pnt Centre(const Bnd_Box& box) { return (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2; }

// Returns the box that the bodies' boxes share, drawn in so that faces which lie along its sides
// are outside it.
Bnd_Box SharedBounds(const std::vector<IndexedBody*>& bodies) {
  gp_Pnt low = bodies.front()->bounds().CornerMin();
  gp_Pnt high = bodies.front()->bounds().CornerMax();
  for (int axis = 1; axis <= 3; ++axis) {
    for (const IndexedBody* body : bodies) {
      const Bnd_Box& box = body->bounds();
      low.SetCoord(axis, std::max(low.Coord(axis), box.CornerMin().Coord(axis) + kOnFaceMm));
      high.SetCoord(axis, std::min(high.Coord(axis), box.CornerMax().Coord(axis) - kOnFaceMm));
    }
    if (low.Coord(axis) >= high.Coord(axis)) return {};
  }
  return {low, high};
}

// Drops the bodies that take nothing from the region. Returns false if boxes show it to be empty.
bool Prune(Region& region) {
  const Bnd_Box box = SharedBounds(region.inside);
  if (box.IsVoid()) return false;
  const auto all_of_box_is = [&](TopAbs_State state) {
    return [&box, state](IndexedBody* body) {
      return !body->MayHaveFaceIn(box) && body->StateAt(Centre(box)) == state;
    };
  };
  std::erase_if(region.outside, all_of_box_is(TopAbs_OUT));
  return std::ranges::none_of(region.inside, all_of_box_is(TopAbs_OUT)) &&
         std::ranges::none_of(region.outside, all_of_box_is(TopAbs_IN));
}

// The point may be a vertex of `owner`, since that body has material as near a vertex as one likes.
bool Contains(const Region& region, const gp_Pnt& point, const IndexedBody* owner = nullptr) {
  const auto is_in = [&](IndexedBody* body) {
    return body == owner || body->StateAt(point) == TopAbs_IN;
  };
  const auto is_out = [&](IndexedBody* body) { return body->StateAt(point) == TopAbs_OUT; };
  return std::ranges::all_of(region.inside, is_in) &&
         std::ranges::all_of(region.outside | std::views::reverse, is_out);
}

bool ContainsSample(const Region& region) {
  const Bnd_Box box = SharedBounds(region.inside);
  if (Contains(region, Centre(box))) return true;
  for (const IndexedBody* body : region.inside) {
    const Shapes vertices = PartsOf(body->body().shape(), TopAbs_VERTEX);
    for (size_t i = 0; i < vertices.size(); i += 1 + vertices.size() / kSamples) {
      if (Contains(region, BRep_Tool::Pnt(TopoDS::Vertex(vertices[i])), body)) return true;
    }
  }
  std::minstd_rand random;  // The points are the same each time, so the answer is too.
  std::uniform_real_distribution<double> share;
  for (int i = 0; i < kSamples; ++i) {
    gp_Pnt point;
    for (int axis = 1; axis <= 3; ++axis) {
      point.SetCoord(
          axis, std::lerp(box.CornerMin().Coord(axis), box.CornerMax().Coord(axis), share(random)));
    }
    if (Contains(region, point)) return true;
  }
  return false;
}

bool BooleansLeaveSolid(Region region) {
  Body rest = region.inside.front()->body();
  for (const IndexedBody* body : region.inside | std::views::drop(1)) {
    rest = Intersected(rest, body->body());
    if (rest.empty()) return false;
  }
  // A body that covers all the rest ends the work, and the likeliest has the same box.
  const Bnd_Box box = LooseBounds(rest.shape());
  std::ranges::stable_sort(region.outside, {}, [&](const IndexedBody* body) {
    return body->bounds().CornerMin().Distance(box.CornerMin()) +
           body->bounds().CornerMax().Distance(box.CornerMax());
  });
  for (const IndexedBody* body : region.outside) {
    if (!body->bounds().IsOut(LooseBounds(rest.shape()))) rest = Less(rest, {body->body()}).body;
    if (rest.empty()) return false;
  }
  return true;
}

}  // namespace

IndexedBody::IndexedBody(const Body& body) : body_(&body) {
  for (const TopoDS_Shape& shape : PartsOf(body.shape(), TopAbs_SOLID)) {
    Solid& solid = solids_.emplace_back(shape);
    for (const TopoDS_Face& face : FacesOf(shape)) {
      solid.bounds.Add(solid.face_bounds.emplace_back(LooseBounds(face)));
    }
    bounds_.Add(solid.bounds);
  }
}

TopAbs_State IndexedBody::StateAt(const gp_Pnt& point) {
  for (Solid& solid : solids_) {
    if (solid.bounds.IsOut(point)) continue;
    if (!solid.classifier)
      solid.classifier = std::make_unique<BRepClass3d_SolidClassifier>(solid.shape);
    solid.classifier->Perform(point, kOnFaceMm);
    if (solid.classifier->State() != TopAbs_OUT) return solid.classifier->State();
  }
  return TopAbs_OUT;
}

bool IndexedBody::MayHaveFaceIn(const Bnd_Box& box) const {
  const auto meets = [&](const Bnd_Box& other) { return !box.IsOut(other); };
  return std::ranges::any_of(solids_, [&](const Solid& solid) {
    return meets(solid.bounds) && std::ranges::any_of(solid.face_bounds, meets);
  });
}

bool HasVolume(std::vector<Region> regions) {
  const auto decide = [&] {
    std::vector<Region> undecided;
    for (Region& region : regions) {
      if (!Prune(region)) continue;
      if (ContainsSample(region)) return true;
      undecided.push_back(std::move(region));
    }
    return std::ranges::any_of(undecided, BooleansLeaveSolid);
  };
  return UnlessUnsound(decide).value_or(true);
}

}  // namespace mechc::worker
