#include "worker/kernel/drilling.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRep_Builder.hxx>
#include <TopTools_DataMapOfShapeListOfShape.hxx>
#include <TopoDS_Iterator.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <TopoDS_Wire.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/bores.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/round_faces.h"

namespace mechc::worker {
namespace {

TopTools_ListOfShape& ListFor(const TopoDS_Shape& key, TopTools_DataMapOfShapeListOfShape& lists) {
  return lists.IsBound(key) ? lists(key) : *lists.Bound(key, {});
}

// The part of a rod's outline that lies in material, between two gates or a gate and the rod's end.
struct Lining {
  Lining(const SteppedRod& rod, const Gate* entry, const Gate* exit) {
    const double from = entry != nullptr ? entry->level : rod.from();
    const double to = exit != nullptr ? exit->level : rod.to();
    if (entry == nullptr) corners.push_back({0, from});
    for (size_t i = 0; i < rod.barrels.size(); ++i) {
      const auto& [start, end, radius, wall] = rod.barrels[i];
      if (end < from || start > to) continue;
      const double low = corners.empty() ? from : corners.back().y;
      const double high = i + 1 == rod.barrels.size() ? to : std::min(end, to);
      if (!corners.empty()) sources.push_back(rod.ends[i]);
      corners.insert(corners.end(), {{radius, low}, {radius, high}});
      sources.push_back(wall);
      volume += std::numbers::pi * radius * radius * (high - low);
    }
    if (exit != nullptr) return;
    corners.push_back({0, to});
    sources.push_back(rod.ends.back());
  }

  Polygon corners;                   // Each is a radius and a level.
  std::vector<TopoDS_Face> sources;  // Each side is a part of this face of the rod.
  double volume = 0;
};

// Returns the lining's faces in order, looking toward the axis.
std::vector<TopoDS_Face> FacesOfLining(const Lining& lining, const SteppedRod& rod) {
  BRepBuilderAPI_MakePolygon outline;
  for (const auto& [radius, level] : lining.corners) outline.Add(rod.PointAt(level, radius));
  const TopoDS_Shape skin = BRepPrimAPI_MakeRevol(outline.Wire(), rod.axes.Axis());
  const auto looks_outward = [](const TopoDS_Face& face) {
    const std::optional<RoundFace> round = AsRound(face);
    return round && !round->is_concave;
  };
  return FacesOf(std::ranges::any_of(FacesOf(skin), looks_outward) ? skin.Reversed() : skin);
}

class DirectDrill {
 public:
  // Returns the volume that the rod removes.
  double Pass(const SteppedRod& rod, const std::vector<Gate>& gates) {
    double volume = gates.front().enters ? 0 : Line(rod, nullptr, gates.data());
    for (size_t i = 0; i < gates.size(); ++i) {
      if (gates[i].enters)
        volume += Line(rod, &gates[i], i + 1 < gates.size() ? &gates[i + 1] : nullptr);
    }
    return volume;
  }

  Body Result(const Body& object, const std::vector<Body>& tools) {
    const auto drilled = [this](const TopoDS_Shape& solid) { return WithLinings(solid); };
    std::vector sources{&object};
    for (const Body& tool : tools) sources.push_back(&tool);
    return {Together(Mapped(PartsOf(object.shape(), TopAbs_SOLID), drilled)), sources,
            [this](const TopoDS_Shape& face) -> auto& {return heirs_.IsBound(face)
                                                                  ? heirs_.Find(face)
                                                                  : Body::Unchanged(face);
  }
};
}  // namespace

private:
double Line(const SteppedRod& rod, const Gate* entry, const Gate* exit) {
  const Lining lining(rod, entry, exit);
  const std::vector<TopoDS_Face> faces = FacesOfLining(lining, rod);
  for (size_t i = 0; i < faces.size(); ++i) {
    ListFor(lining.sources.at(i), heirs_).Append(faces[i]);
    ListFor((entry != nullptr ? entry : exit)->face, linings_).Append(faces[i]);
  }
  if (entry != nullptr) Open(*entry, faces.front(), rod);
  if (exit != nullptr) Open(*exit, faces.back(), rod);
  return lining.volume;
}

// Gives the gate's face the wall's rim as a loop.
void Open(const Gate& gate, const TopoDS_Face& wall, const SteppedRod& rod) {
  for (const TopoDS_Shape& edge : PartsOf(wall, TopAbs_EDGE)) {
    const BRepAdaptor_Curve rim(TopoDS::Edge(edge));
    if (rim.GetType() != GeomAbs_Circle ||
        std::abs(rod.LevelOf(rim.Value(0)) - gate.level) > kSameMm)
      continue;
    TopoDS_Wire loop;
    builder_.MakeWire(loop);
    builder_.Add(loop, edge.Reversed());
    loop.Closed(true);
    ListFor(gate.face, loops_).Append(loop);
  }
}

TopoDS_Shape WithLoops(const TopoDS_Face& face) {
  if (!loops_.IsBound(face)) return face;
  TopoDS_Shape opened = face.EmptyCopied();
  for (TopoDS_Iterator loop(face); loop.More(); loop.Next()) builder_.Add(opened, loop.Value());
  for (const TopoDS_Shape& loop : loops_(face)) builder_.Add(opened, loop);
  ListFor(face, heirs_).Append(opened);
  return opened;
}

TopoDS_Shape WithLinings(const TopoDS_Shape& solid) {
  TopoDS_Shell skin;
  builder_.MakeShell(skin);
  for (const TopoDS_Face& face : FacesOf(solid)) {
    builder_.Add(skin, WithLoops(face));
    if (!linings_.IsBound(face)) continue;
    for (const TopoDS_Shape& lining : linings_(face)) builder_.Add(skin, lining);
  }
  skin.Closed(true);
  TopoDS_Solid drilled;
  builder_.MakeSolid(drilled);
  builder_.Add(drilled, skin);
  return drilled;
}

BRep_Builder builder_;
TopTools_DataMapOfShapeListOfShape heirs_;
// For a face of the object, these have its new loops, and the new faces that join its skin.
TopTools_DataMapOfShapeListOfShape loops_, linings_;
};  // namespace mechc::worker

}  // namespace

std::optional<Remainder> DrilledDirectly(const Body& object, const std::vector<Body>& tools) {
  const Shapes solids = PartsOf(Together(Mapped(tools, &Body::shape)), TopAbs_SOLID);
  std::vector<SteppedRod> rods;
  for (const TopoDS_Shape& solid : solids) {
    std::optional<SteppedRod> rod = SteppedRod::Of(solid);
    if (!rod) return std::nullopt;
    rods.push_back(*std::move(rod));
  }
  const std::vector<Bnd_Box> boxes = Mapped(solids, TightBounds);
  const BoxTree tree(boxes);
  const auto is_alone = [&](const Bnd_Box& box) { return tree.Meeting(box).size() == 1; };
  // A hole into a cavity would join two skins.
  const bool has_cavity =
      PartsOf(object.shape(), TopAbs_SHELL).size() > PartsOf(object.shape(), TopAbs_SOLID).size();
  if (has_cavity || !std::ranges::all_of(boxes, is_alone)) return std::nullopt;

  GateFinder finder(object.shape());
  DirectDrill drill;
  const auto removed = std::make_shared<TopTools_DataMapOfShapeReal>();
  double volume = object.rough_volume();
  for (size_t i = 0; i < rods.size(); ++i) {
    const std::optional<std::vector<Gate>> gates = finder.Along(rods[i], boxes[i]);
    if (!gates) return std::nullopt;
    volume -= *removed->Bound(solids[i], drill.Pass(rods[i], *gates));
  }
  Remainder result{.body = drill.Result(object, tools), .removed = removed};
  result.body.Check(PartsOf(result.body.shape(), TopAbs_FACE));
  constexpr double kMostDrift = 1e-6;
  if (std::abs(result.body.rough_volume() / volume - 1) > kMostDrift)
    throw Unsound("its holes have the wrong volume");
  return result;
}

}  // namespace mechc::worker
