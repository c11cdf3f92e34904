#include "core/section/custom/combine.h"

#include <algorithm>

#include "core/section/custom/apart.h"
#include "core/section/custom/gaps.h"
#include "core/section/custom/overlay.h"

namespace mechc::custom {
namespace {

Welds PinchesOf(const std::vector<Ring>& rings) {
  Polygon points;
  for (const Ring& ring : rings) {
    for (const Side& side : ring) points.push_back(side.edge.from);
  }
  std::ranges::sort(points);
  Welds pinches;
  for (size_t i = 1; i < points.size(); ++i) {
    if (points[i] == points[i - 1]) pinches.Add(points[i]);
  }
  return pinches;
}

// Returns the points whose radii are far too large for a side as short as a gap.
Welds AmplyRoundedPoints(const Drawing& drawing, double widest_gap) {
  Welds points;
  for (const std::vector<DrawnPoint>& polygon : drawing.polygons) {
    for (const DrawnPoint& point : polygon) {
      if (point.radius_mm.value_or(0) > kGapsToCorner * widest_gap) points.Add(point.at);
    }
  }
  return points;
}

// A rounded point that stops just short of another figure leaves a tiny overhang. This marks the
// overhang as the mouth of a gap, even though the faces are not parallel.
void MarkOverhangs(Ring& ring, const Welds& rounded_points, double widest_gap) {
  for (size_t i = 0; i < ring.size(); ++i) {
    Side& side = ring[i];
    if (side.edge.PathLength() >= kGapsToCorner * widest_gap) continue;
    const Side& before = ring[(i + ring.size() - 1) % ring.size()];
    const Side& after = ring[(i + 1) % ring.size()];
    if ((rounded_points.Find(side.edge.from) && after.figure != side.figure) ||
        (rounded_points.Find(side.edge.to) && before.figure != side.figure)) {
      side.spans_gap = true;
    }
  }
}

// Runs the booleans and returns their rings. It notes the pinches and the gaps' ends in `combined`.
std::vector<Ring> RingsOfOverlay(const Drawing& drawing, const std::vector<Loop>& loops,
                                 Combination& combined, const Checkpoint& checkpoint) {
  std::vector<Side> sides;
  for (size_t figure = 0; figure < loops.size(); ++figure) {
    for (const Edge& edge : loops[figure]) sides.push_back({edge, figure, drawing.CoverOf(figure)});
  }
  sides = Welded(std::move(sides), checkpoint);
  const std::vector<Side> fillers = GapFillers(sides, combined.widest_gap, checkpoint);
  if (!fillers.empty()) {
    for (const Side& side : fillers) combined.gap_ends.Add(side.edge.from);
    sides.insert(sides.end(), fillers.begin(), fillers.end());
    sides = Welded(std::move(sides), checkpoint);
  }
  std::vector<Ring> rings = Overlay(sides);
  combined.pinches = PinchesOf(rings);
  return rings;
}

}  // namespace

Combination Combine(const Drawing& drawing, const std::vector<Ring>& figures,
                    const Checkpoint& checkpoint) {
  const std::vector<Loop> loops = LoopsOf(figures);
  Box around_solids;
  for (size_t figure = 0; figure < figures.size(); ++figure) {
    if (!drawing.IsVoid(figure)) around_solids.Include(Bounds(loops[figure]));
  }
  Combination combined{.widest_gap = WidestGap(around_solids)};
  std::optional<std::vector<Ring>> rings =
      RingsIfApart(drawing, figures, loops, combined.Reach(), checkpoint);
  if (!rings) rings = RingsOfOverlay(drawing, loops, combined, checkpoint);
  const Welds rounded_points = AmplyRoundedPoints(drawing, combined.widest_gap);
  for (const Ring& ring : *rings) {
    Ring kept = Simplified(ring);
    MarkOverhangs(kept, rounded_points, combined.widest_gap);
    kept = WithoutGapMouths(std::move(kept), combined.widest_gap);
    if (!kept.empty()) combined.rings.push_back(std::move(kept));
  }
  return combined;
}

}  // namespace mechc::custom
