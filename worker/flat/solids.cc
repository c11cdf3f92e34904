#include "worker/flat/solids.h"

#include <map>

#include <BRep_Builder.hxx>
#include <Geom2d_Line.hxx>
#include <Geom_Circle.hxx>
#include <Geom_ConicalSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_Line.hxx>
#include <Geom_Plane.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <TopoDS_Vertex.hxx>
#include <TopoDS_Wire.hxx>
#include <absl/container/flat_hash_set.h>
#include <boost/pending/disjoint_sets.hpp>

#include "core/geometry/arcs.h"
#include "worker/flat/countersinks.h"
#include "worker/flat/declined.h"

namespace mechc::worker::flat {
namespace {

using Run = std::span<const Segment>;  // These segments make one edge.
using NodeKey = std::pair<size_t, double>;

NodeKey KeyOf(const Node& node) { return {node.vertex, node.height}; }

class SkinMaker {
 public:
  SkinMaker(const Arrangement& map, const gp_Trsf& to_world, const std::vector<TracedFace>& faces)
      : map_(map), to_world_(to_world) {
    for (const TracedFace& face : faces) {
      for (const Ring& ring : face.rings) {
        for (const Segment& segment : ring) {
          if (segment.other == face.patchwork->face) seam_ends_.insert(KeyOf(segment.from));
        }
      }
    }
  }

  TopoDS_Face FaceOf(TracedFace& traced) {
    TopoDS_Face face;
    const Handle(Geom_Surface) surface = SurfaceOf(traced);
    builder_.MakeFace(face, surface, Precision::Confusion());
    const Edge* arc =
        traced.first_border == kNone ? nullptr : &map_.borders[traced.first_border].edge;
    if (arc != nullptr && arc->sweep < 0) face.Reverse();
    if (traced.rings.size() > 1) PutOuterFirst(traced.rings);
    for (Ring& ring : traced.rings) {
      TopoDS_Wire wire;
      builder_.MakeWire(wire);
      for (const Run run : RunsOf(ring)) {
        const TopoDS_Edge edge = EdgeAlong(run);
        if (arc != nullptr) LayOnRound(edge, run, traced, surface);
        builder_.Add(wire, edge);
      }
      wire.Closed(true);
      builder_.Add(face, wire);
    }
    return face;
  }

  bool IsClosed() const { return unpaired_.empty(); }

 private:
  gp_Pnt InWorld(Point point, double height) const {
    return gp_Pnt(point.x, point.y, height).Transformed(to_world_);
  }
  gp_Pnt InWorld(const Node& node) const {
    return InWorld(map_.vertices[node.vertex], node.height);
  }
  gp_Dir WayInWorld(Point way, double rise) const {
    return gp_Dir(way.x, way.y, rise).Transformed(to_world_);
  }

  // Angles count from the arc's start, the way that it runs.
  gp_Ax2 AxesOf(const Edge& arc, double height) const {
    return {InWorld(arc.centre, height), WayInWorld({}, arc.sweep),
            WayInWorld(arc.from - arc.centre, 0)};
  }

  // Returns how much a cone's radius grows for each mm along the axis that AxesOf gives it.
  double FlareOf(const TracedFace& cone) const {
    const Edge& rim = map_.borders[cone.first_border].edge;
    const auto [radius, height] = cone.throat.value();
    const Span& wall = cone.patchwork->patches.front().span;
    return (rim.radius - radius) / (wall.low + wall.high - 2 * height) *
           std::copysign(1, rim.sweep);
  }

  Handle(Geom_Surface) SurfaceOf(const TracedFace& face) const {
    if (face.first_border != kNone) {
      const Edge& arc = map_.borders[face.first_border].edge;
      if (!face.throat) return new Geom_CylindricalSurface(AxesOf(arc, 0), arc.radius);
      return new Geom_ConicalSurface(AxesOf(arc, face.throat->height), std::atan(FlareOf(face)),
                                     face.throat->radius);
    }
    const Patch& patch = face.patchwork->patches.front();
    if (patch.kind != Patch::kWall) {
      return new Geom_Plane(gp_Ax3(InWorld({}, patch.span.low),
                                   WayInWorld({}, patch.kind == Patch::kTop ? 1 : -1),
                                   WayInWorld({1, 0}, 0)));
    }
    const Border& side = map_.borders[patch.place];
    return new Geom_Plane(gp_Ax3(InWorld(side.edge.from, 0), WayInWorld(-Left(side.way), 0),
                                 WayInWorld(side.way, 0)));
  }

  // A level face's outer ring is its widest, and an upright face's is its tallest.
  void PutOuterFirst(std::vector<Ring>& rings) const {
    const std::vector<double> sizes = Mapped(rings, [&](const Ring& ring) {
      const auto [lowest, highest] =
          std::ranges::minmax(ring, {}, [](const Segment& each) { return each.from.height; });
      if (highest.from.height > lowest.from.height) return highest.from.height - lowest.from.height;
      const auto edge_of = [&](const Segment& each) { return map_.borders[each.border].edge; };
      return Bounds(Mapped(ring, edge_of)).Size().x;
    });
    std::swap(rings.front(), rings[std::ranges::max_element(sizes) - sizes.begin()]);
  }

  bool IsCornerBetween(const Segment& before, const Segment& after) const {
    return before.other != after.other || seam_ends_.contains(KeyOf(after.from)) ||
           (before.border == kNone) != (after.border == kNone) ||
           (before.border != kNone && map_.borders[before.border].onward != after.border);
  }

  // Every ring has a corner, since a whole circle ends on the seam of its cylinder.
  std::vector<Run> RunsOf(Ring& ring) const {
    const auto next_corner = [&](auto from) {
      const auto last = std::adjacent_find(
          from, ring.end(), [&](const auto& a, const auto& b) { return IsCornerBetween(a, b); });
      return last == ring.end() ? last : last + 1;
    };
    if (!IsCornerBetween(ring.back(), ring.front()))
      std::ranges::rotate(ring, next_corner(ring.begin()));
    std::vector<Run> runs;
    for (auto start = ring.begin(); start != ring.end();) {
      const auto end = next_corner(start);
      runs.emplace_back(std::exchange(start, end), end);
    }
    return runs;
  }

  const TopoDS_Vertex& VertexAt(const Node& node) {
    const auto [entry, is_new] = vertices_.try_emplace(KeyOf(node));
    if (is_new) builder_.MakeVertex(entry->second, InWorld(node), Precision::Confusion());
    return entry->second;
  }

  // Returns an edge that runs as the segments do. The face on its other side gets the same edge.
  TopoDS_Edge EdgeAlong(Run run) {
    const Node& from = run.front().from;
    const Node& to = run.back().to;
    const size_t border = run.front().border;
    if (auto made = unpaired_.extract({KeyOf(from), KeyOf(to), border})) return made.mapped();

    TopoDS_Edge edge;
    if (border != kNone && map_.borders[border].edge.IsArc()) {
      const Edge& arc = map_.borders[border].edge;
      double sweep = 0;
      for (const Segment& each : run) sweep += std::abs(map_.borders[each.border].edge.sweep);
      builder_.MakeEdge(edge, new Geom_Circle(AxesOf(arc, from.height), arc.radius),
                        Precision::Confusion());
      builder_.Range(edge, 0, from.vertex == to.vertex ? kWholeTurn : sweep);
    } else {
      const gp_Vec chord(InWorld(from), InWorld(to));
      builder_.MakeEdge(edge, new Geom_Line(InWorld(from), chord), Precision::Confusion());
      builder_.Range(edge, 0, chord.Magnitude());
    }
    builder_.Add(edge, VertexAt(from));
    builder_.Add(edge, VertexAt(to).Reversed());
    edge.Closed(KeyOf(from) == KeyOf(to));
    unpaired_[{KeyOf(to), KeyOf(from), border == kNone ? kNone : Twin(run.back().border)}] =
        TopoDS::Edge(edge.Reversed());
    return edge;
  }

  // Gives the edge its line in the parameters of a cylinder or a cone.
  void LayOnRound(const TopoDS_Edge& edge, Run run, const TracedFace& face,
                  const Handle(Geom_Surface) & surface) const {
    const Edge& arc = map_.borders[face.first_border].edge;
    const double sense = std::copysign(1, arc.sweep);
    const double zero = face.throat ? face.throat->height : 0;
    const double slant = face.throat ? std::hypot(1, FlareOf(face)) : 1;
    const auto place_of = [&](const Node& node) {
      const Point spoke = map_.vertices[node.vertex] - arc.centre;
      const double angle = sense * AngleFrom(arc.from - arc.centre, spoke);
      return gp_Pnt2d(angle < -kSameAngle || node.is_past_seam ? angle + kWholeTurn : angle,
                      sense * slant * (node.height - zero));
    };
    gp_Pnt2d start = place_of(run.front().from);
    gp_Pnt2d end = place_of(run.back().to);
    if (edge.Orientation() == TopAbs_REVERSED) std::swap(start, end);
    const Handle(Geom2d_Line) line = new Geom2d_Line(start, gp_Vec2d(start, end));
    if (run.front().other != face.patchwork->face)
      return builder_.UpdateEdge(edge, line, surface, {}, Precision::Confusion());
    if (edge.Orientation() == TopAbs_REVERSED) return;
    // A seam has both its lines at once. The kernel wants first the one that has the face to its
    // left in those parameters.
    const Handle(Geom2d_Line) twin =
        new Geom2d_Line({kWholeTurn - start.X(), start.Y()}, line->Direction());
    builder_.UpdateEdge(edge, sense > 0 ? line : twin, sense > 0 ? twin : line, surface, {},
                        Precision::Confusion());
  }

  const Arrangement& map_;
  gp_Trsf to_world_;
  BRep_Builder builder_;
  absl::flat_hash_set<NodeKey> seam_ends_;
  absl::flat_hash_map<NodeKey, TopoDS_Vertex> vertices_;
  // These edges have one face so far. The key is the ends and first border that the other will
  // give.
  absl::flat_hash_map<std::tuple<NodeKey, NodeKey, size_t>, TopoDS_Edge> unpaired_;
};

// Returns the places of the faces of each connected skin.
std::map<size_t, std::vector<size_t>> SkinsOf(const std::vector<TracedFace>& faces) {
  absl::flat_hash_map<size_t, size_t> places;
  for (size_t i = 0; i < faces.size(); ++i) places[faces[i].patchwork->face] = i;
  boost::disjoint_sets_with_storage<> sets(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) {
    for (const Ring& ring : faces[i].rings) {
      for (const Segment& segment : ring) sets.union_set(i, places.at(segment.other));
    }
  }
  std::map<size_t, std::vector<size_t>> skins;
  for (size_t i = 0; i < faces.size(); ++i) skins[sets.find_set(i)].push_back(i);
  return skins;
}

// Returns the face's term in the volume that its skin holds, by the divergence theorem.
double VolumeUnder(const Patchwork& face, const Arrangement& map) {
  double volume = 0;
  for (const auto& [kind, place, span] : face.patches) {
    if (kind == Patch::kWall) break;
    volume += map.cells[place].moments.area * (kind == Patch::kTop ? span.low : -span.low);
  }
  return volume;
}

}  // namespace

Body BodyOf(const Stacked& stacked, const gp_Trsf& to_world) {
  const Stack& stack = stacked.stack;
  const std::vector<Patchwork> patchworks = stack.AllFaces();
  std::vector<TracedFace> faces = Mapped(patchworks, [&](const Patchwork& face) {
    const size_t first_border = FirstBorderOf(face, stack);
    return TracedFace{&face, first_border, RingsOf(face, stack, first_border)};
  });
  const std::map<size_t, std::vector<size_t>> skins = SkinsOf(faces);
  if (SinkCones(faces, stack) != stacked.countersinks) throw Declined(kBrokenCountersink);
  SkinMaker maker(stack.map(), to_world, faces);
  const BRep_Builder builder;
  Shapes solids;
  std::vector<Lineage> lineages;
  for (const auto& [root, places] : skins) {
    TopoDS_Shell shell;
    builder.MakeShell(shell);
    double volume = 0;
    for (const size_t i : places) {
      volume += VolumeUnder(patchworks[i], stack.map());
      if (faces[i].rings.empty()) continue;
      builder.Add(shell, maker.FaceOf(faces[i]));
      lineages.push_back(std::move(stack.LineageOf(patchworks[i].face)));
    }
    if (volume < kLeastVolumeMm3) throw Declined("leaves a sealed cavity");
    shell.Closed(true);
    TopoDS_Solid solid;
    builder.MakeSolid(solid);
    builder.Add(solid, shell);
    solids.push_back(solid);
  }
  if (!maker.IsClosed()) throw Declined(kPinch);
  return {Together(solids), std::move(lineages), stacked.volume};
}

}  // namespace mechc::worker::flat
