#include "worker/blend/blending.h"

#include <map>

#include <BRepAdaptor_Curve.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// A face may have no normal just at a vertex, as at the tip of a cone, so this looks beside it.
CreaseEnd EndOf(const Crease& crease, size_t place, bool is_last) {
  constexpr double kBeside = 1e-9;
  const BRepAdaptor_Curve curve(crease.edge);
  const bool is_at_high = is_last != (crease.edge.Orientation() == TopAbs_REVERSED);
  const auto at = [&](double inset) {
    const double parameter =
        std::lerp(curve.FirstParameter(), curve.LastParameter(), is_at_high ? 1 - inset : inset);
    return CreaseEnd{place,
                     is_last,
                     curve.DN(parameter, 1) * (is_at_high ? -1 : 1),
                     {NormalBeside(crease.edge, crease.one, parameter),
                      NormalBeside(crease.edge, crease.other, parameter)}};
  };
  const std::optional<CreaseEnd> end = UnlessUnsound([&] { return at(kBeside); });
  return end ? *end : at(kTangentAngle / 10);
}

}  // namespace

Shapes Blending::edges() const {
  return Mapped(creases, [](const Crease& crease) -> TopoDS_Shape { return crease.edge; });
}

Blending Blending::Within(const TopoDS_Shape& shape) const {
  TopTools_IndexedMapOfShape own;
  TopExp::MapShapes(shape, TopAbs_EDGE, own);
  Blending part = *this;
  std::erase_if(part.creases, [&](const Crease& crease) { return !own.Contains(crease.edge); });
  return part;
}

Blending Blending::Without(const Shapes& others) const {
  TopTools_MapOfShape unwanted;
  for (const TopoDS_Shape& edge : others) unwanted.Add(edge);
  Blending rest = *this;
  std::erase_if(rest.creases, [&](const Crease& crease) { return unwanted.Contains(crease.edge); });
  return rest;
}

Blending Blending::CarriedTo(const TopoDS_Shape& later) const {
  const std::vector<Crease> all = CreasesOf(later);
  TopTools_IndexedMapOfShape places;
  for (const Crease& crease : all) places.Add(crease.edge);
  return {is_chamfer, sizes, Mapped(creases, [&](const Crease& own) {
            if (!places.Contains(own.edge)) throw Unsound("its blends run into each other");
            const Crease& found = all[places.FindIndex(own.edge) - 1];
            return found.edge.IsEqual(own.edge) ? found : found.Flipped();
          })};
}

std::vector<Junction> JunctionsOf(const std::vector<Crease>& creases) {
  TopTools_IndexedMapOfShape places;
  std::vector<Junction> junctions;
  for (size_t i = 0; i < creases.size(); ++i) {
    std::array<TopoDS_Vertex, 2> vertices;
    TopExp::Vertices(creases[i].edge, vertices[0], vertices[1], /*CumOri=*/true);
    for (const bool is_last : {false, true}) {
      const TopoDS_Vertex& vertex = vertices[is_last ? 1 : 0];
      const size_t place = places.Add(vertex) - 1;
      if (place == junctions.size()) junctions.push_back({vertex, {}});
      junctions[place].ends.push_back(EndOf(creases[i], i, is_last));
    }
  }
  return junctions;
}

// A crease has its `one` face on its left, so two that run the same way have like sides.
bool RunsOn(const CreaseEnd& one, const CreaseEnd& other, double radians) {
  const int beside_first = one.is_last == other.is_last ? 1 : 0;
  return one.way.IsOpposite(other.way, radians) &&
         one.normals[0].IsEqual(other.normals[beside_first], radians) &&
         one.normals[1].IsEqual(other.normals[1 - beside_first], radians);
}

Blending WithTangentEdges(Blending blending, const TopoDS_Shape& shape) {
  const std::vector<Crease> all = CreasesOf(shape);
  // Each crease leads to its smooth neighbours, and says whether they run against it.
  std::multimap<size_t, std::pair<size_t, bool>> neighbours;
  for (const Junction& junction : JunctionsOf(all)) {
    for (const CreaseEnd& one : junction.ends) {
      for (const CreaseEnd& other : junction.ends) {
        if (RunsOn(one, other, kTangentAngle))
          neighbours.insert({one.crease, {other.crease, one.is_last == other.is_last}});
      }
    }
  }
  TopTools_IndexedMapOfShape places;
  for (const Crease& crease : all) places.Add(crease.edge);
  TopTools_MapOfShape taken;
  for (const Crease& crease : blending.creases) taken.Add(crease.edge);
  for (size_t i = 0; i < blending.creases.size(); ++i) {
    const size_t place = places.FindIndex(blending.creases[i].edge) - 1;
    const bool is_flipped = !blending.creases[i].one.IsSame(all[place].one);
    for (auto [link, end] = neighbours.equal_range(place); link != end; ++link) {
      const auto [next, is_against] = link->second;
      if (taken.Add(all[next].edge))
        blending.creases.push_back(is_flipped == is_against ? all[next] : all[next].Flipped());
    }
  }
  return blending;
}

}  // namespace mechc::worker
