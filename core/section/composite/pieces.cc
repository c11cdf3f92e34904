#include "core/section/composite/pieces.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/section/composite/bodies.h"
#include "core/section/custom/finish.h"

namespace mechc::custom {
namespace {

// A group is the figures that are combined together: solids of one material and level, and voids.
struct Group {
  size_t material;
  std::vector<size_t> figures;  // They are in ascending order.
};

// The voids are no sheets of the result. Where one lies, no solid does.
std::vector<Patch> PatchesOfSolids(const Drawing& drawing, const std::vector<Loop>& loops,
                                   const Checkpoint& checkpoint) {
  std::vector<Side> sides;
  for (size_t figure = 0; figure < loops.size(); ++figure) {
    for (const Edge& edge : loops[figure]) sides.push_back({edge, figure, drawing.CoverOf(figure)});
  }
  std::vector<Patch> patches =
      Patchwork(Welded(std::move(sides), checkpoint, Coincident::kKeep), checkpoint).patches();
  std::erase_if(patches, [&](const Patch& patch) {
    return std::ranges::any_of(patch.sheets, [&](size_t sheet) { return drawing.IsVoid(sheet); });
  });
  return patches;
}

void RejectSolidsInVoids(const Drawing& drawing, const std::vector<Loop>& loops,
                         const std::vector<Patch>& patches, Rejection& rejection) {
  std::vector<bool> is_left(loops.size());
  for (const Patch& patch : patches) {
    for (const size_t sheet : patch.sheets) is_left[sheet] = is_left[sheet] || !patch.is_sliver;
  }
  for (size_t figure = 0; figure < loops.size(); ++figure) {
    if (is_left[figure] || drawing.IsVoid(figure)) continue;
    rejection.Add(FaultAt(drawing.Path(figure), Reason::kEmptySection, "has nothing left",
                          loops[figure].front().from,
                          ", since a void cuts every material; to fill a hole, leave its void out, "
                          "and the filling displaces the material round it"));
  }
}

// Each group gets the voids that come near its solids.
std::vector<Group> GroupsOf(const Drawing& drawing, const std::vector<Loop>& loops,
                            const Materials& materials, const Stacking& stacking) {
  const auto boxes = Mapped(loops, [](const Loop& loop) { return Bounds(loop); });
  std::map<std::pair<size_t, size_t>, std::vector<size_t>> solids;
  std::vector<size_t> voids;
  for (size_t figure = 0; figure < loops.size(); ++figure) {
    const std::pair key(materials.of_figure[figure], stacking.LevelOf(figure));
    (drawing.IsVoid(figure) ? voids : solids[key]).push_back(figure);
  }
  std::vector<Group> groups;
  for (auto& [key, figures] : solids) {
    Box around;
    for (const size_t figure : figures) around.Include(boxes[figure]);
    std::ranges::copy_if(voids, std::back_inserter(figures), [&](size_t figure) {
      return SquaredDistance(around, boxes[figure]) < kNothingMm;
    });
    std::ranges::sort(figures);
    groups.push_back({key.first, std::move(figures)});
  }
  return groups;
}

Drawing DrawingOf(const Group& group, const Drawing& whole) {
  Drawing part;
  for (const size_t figure : group.figures) {
    part.paths.push_back(whole.Path(figure));
    if (figure < whole.solid_count) ++part.solid_count;
    if (figure < whole.polygons.size()) {
      part.polygons.push_back(whole.polygons[figure]);
    } else {
      part.circles.push_back(whole.circles[figure - whole.polygons.size()]);
    }
  }
  return part;
}

Idle AllRadiiAndCircles(const Drawing& drawing) {
  Idle all;
  for (size_t figure = 0; figure < drawing.FigureCount(); ++figure) {
    if (figure >= drawing.polygons.size()) {
      all.circles.insert(figure);
    } else {
      for (const RoundedPoint point : RoundedPointsOf(drawing, figure)) all.radii.insert(point);
    }
  }
  return all;
}

// A void may be in several groups, and is idle only if it is idle in them all.
void KeepIfIdle(const Group& group, const Drawing& part, const Idle& in_part, Idle& in_whole) {
  const Idle all = AllRadiiAndCircles(part);
  for (const RoundedPoint at : all.radii) {
    if (!in_part.radii.contains(at)) in_whole.radii.erase({group.figures[at.polygon], at.point});
  }
  for (const size_t circle : all.circles) {
    if (!in_part.circles.contains(circle)) in_whole.circles.erase(group.figures[circle]);
  }
}

// Solids of one material but of different levels meet only after they are rounded, so a radius at
// their joint would round the wrong corner.
void RejectRadiiBetweenLevels(const Drawing& drawing, const std::vector<Loop>& loops,
                              const Materials& materials, const Stacking& stacking,
                              Rejection& rejection) {
  const EdgeTree tree(loops);
  for (const RoundedPoint point : AllRadiiAndCircles(drawing).radii) {
    if (drawing.IsVoid(point.polygon) || RadiusOf(point, drawing) == 0) continue;
    const Point at = PlaceOf(point, drawing);
    const auto other = tree.FindNear({at, at}, kNothingMm, [&](const EdgeTree::Item& item) {
      return !drawing.IsVoid(item.loop) && Distance(at, *item.edge) < kNothingMm &&
             materials.of_figure[item.loop] == materials.of_figure[point.polygon] &&
             stacking.LevelOf(item.loop) != stacking.LevelOf(point.polygon);
    });
    if (!other) continue;
    rejection.Add(FaultAt(drawing.Path(point.polygon, point.point, "radius_mm"), Reason::kConflict,
                          fmt::format("cannot round the joint with {}", drawing.Path(other->loop)),
                          at,
                          ", since only one of them lies in another material; draw that "
                          "material round both, or beside both"));
  }
}

}  // namespace

size_t SolidPiece::FigureAt(Point place) const {
  Ring sides;
  for (const Ring& ring : sharp) sides.insert(sides.end(), ring.begin(), ring.end());
  return DrawnBy(sides, place);
}

std::vector<SolidPiece> PiecesOf(const Drawing& drawing, const std::vector<Ring>& figures,
                                 const Materials& materials, const Specification& spec,
                                 Rejection& rejection, const Checkpoint& checkpoint) {
  const std::vector<Loop> loops = LoopsOf(figures);
  std::vector<Patch> patches = PatchesOfSolids(drawing, loops, checkpoint);
  RejectSolidsInVoids(drawing, loops, patches, rejection);
  const Stacking stacking(std::move(patches), materials.of_figure, checkpoint);
  // Other overlaps are judged after rounding, which may cure them or cause them.
  if (const auto rib = stacking.FindBuriedOverlap()) rejection.Add(OverlapFault(drawing, *rib));
  RejectRadiiBetweenLevels(drawing, loops, materials, stacking, rejection);
  if (!rejection.empty()) return {};

  Specification any_fin = spec;  // A fin of one material may be backed by another.
  any_fin.is_given[kMinFeature] = false;
  Idle idle = AllRadiiAndCircles(drawing);
  std::vector<SolidPiece> pieces;
  for (const Group& group : GroupsOf(drawing, loops, materials, stacking)) {
    const Drawing part = DrawingOf(group, drawing);
    Idle idle_here;
    const auto sharp = SharpBodiesOf(part, spec, idle_here, rejection, checkpoint);
    if (!sharp) return {};
    KeepIfIdle(group, part, idle_here, idle);
    for (SharpShape& body : BodiesOf(part, *sharp, rejection, checkpoint)) {
      const auto finished = Finish(part, body, any_fin, {}, rejection, checkpoint);
      if (!finished) return {};
      for (Ring& ring : body.rings) {
        for (Side& side : ring) side.figure = group.figures[side.figure];
      }
      pieces.push_back({group.material, mechc::LoopsOf(finished->shape), std::move(body.rings)});
    }
    if (!rejection.empty()) return {};
  }
  RejectIdle(drawing, idle, rejection);
  return pieces;
}

Violation OverlapFault(const Drawing& drawing, const Overlap& overlap) {
  return FaultAt(
      drawing.Path(overlap.sheet), Reason::kConflict,
      fmt::format("overlaps {}, which is of another material,", drawing.Path(overlap.other)),
      overlap.place,
      "; unlike solids may touch, or a smaller one may lie wholly inside another material");
}

}  // namespace mechc::custom
