#include "core/section/custom/sharp.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/section/custom/early_rounding.h"
#include "core/section/custom/figures.h"
#include "core/section/custom/one_body.h"

namespace mechc::custom {
namespace {

// Tells whether the boundary follows some part of an arc's circle.
class CirclesShown {
 public:
  explicit CirclesShown(const std::vector<Ring>& rings) {
    for (const Ring& ring : rings) {
      for (const Side& side : ring) {
        if (side.edge.IsArc()) circles_.emplace(centres_.Add(side.edge.centre), side.edge.radius);
      }
    }
  }

  bool Shows(const Edge& arc) const {
    const std::optional<Point> centre = centres_.Find(arc.centre);
    return centre && circles_.lower_bound({*centre, arc.radius - kNothingMm}) !=
                         circles_.upper_bound({*centre, arc.radius + kNothingMm});
  }

 private:
  Welds centres_;
  std::set<std::pair<Point, double>> circles_;
};

// Rejects radii that round nothing. A polygon with the same radius at every point counts as one
// rounded figure, so its radii are accepted as long as one of them shows.
void RejectIdleRadii(const Drawing& drawing, size_t polygon, const std::vector<RoundedPoint>& idle,
                     Rejection& rejection) {
  const std::vector<DrawnPoint>& points = drawing.polygons[polygon];
  const bool has_one_radius = std::ranges::all_of(
      points, [&](const DrawnPoint& point) { return point.radius_mm == points[0].radius_mm; });
  if (has_one_radius && idle.size() < points.size()) return;
  for (const RoundedPoint point : idle) {
    const double radius = RadiusOf(point, drawing);
    if (radius == 0) continue;
    Violation violation =
        FaultAt(drawing.Path(polygon, point.point, "radius_mm"), Reason::kUnusedParameter,
                fmt::format("is {} but rounds nothing", radius), PlaceOf(point, drawing),
                ", where the section has no corner; leave it out, or move the point");
    violation.value = radius;
    violation.unit = "mm";
    rejection.Add(std::move(violation));
  }
}

// Rejects each circle that meets no other figure and is no part of the boundary.
void RejectIdleCircles(const Drawing& drawing, const std::vector<Ring>& figures,
                       const Combination& combined, const CirclesShown& circles,
                       Rejection& rejection) {
  std::vector<size_t> hidden;
  for (size_t figure = drawing.polygons.size(); figure < figures.size(); ++figure) {
    if (!circles.Shows(figures[figure].front().edge)) hidden.push_back(figure);
  }
  if (hidden.empty()) return;
  const std::vector<Loop> loops = LoopsOf(figures);
  const EdgeTree tree(loops);
  for (const size_t figure : hidden) {
    if (tree.ComesWithin(combined.Reach(), loops[figure], figure)) continue;
    rejection.Add(FaultAt(drawing.Path(figure), Reason::kUnusedParameter,
                          drawing.IsVoid(figure) ? "cuts nothing" : "adds nothing",
                          figures[figure].front().edge.centre,
                          drawing.IsVoid(figure)
                              ? ", where there is no material; move it, or leave it out"
                              : ", where it lies wholly in a solid or in a void; for a hole, "
                                "set is_void"));
  }
}

// The radii that were not applied before the booleans go to the corners that their points lie on.
GivenRadii RadiiLeft(const Drawing& drawing, const EarlyArcs& early, const Combination& combined,
                     const CirclesShown& circles, Rejection& rejection) {
  const CornerFinder corners(combined);
  GivenRadii radii;
  for (size_t polygon = 0; polygon < drawing.polygons.size(); ++polygon) {
    std::vector<RoundedPoint> idle;
    for (const RoundedPoint point : RoundedPointsOf(drawing, polygon)) {
      if (const auto arc = early.find(point); arc != early.end()) {
        if (!circles.Shows(arc->second)) idle.push_back(point);
      } else if (const std::optional<Corner> corner = corners.Find(PlaceOf(point, drawing))) {
        GiveRadius(*corner, point, drawing, radii, rejection);
      } else {
        idle.push_back(point);
      }
    }
    RejectIdleRadii(drawing, polygon, idle, rejection);
  }
  return radii;
}

}  // namespace

std::optional<SharpShape> SharpShapeOf(const Drawing& drawing, const Specification& spec,
                                       Rejection& rejection, const Checkpoint& checkpoint) try {
  std::vector<Ring> figures = FiguresOf(drawing, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;

  EarlyArcs early = RoundCircles(drawing, figures);
  Combination combined = Combine(drawing, figures, checkpoint);
  if (RoundEntangledCorners(drawing, spec, combined, figures, early, rejection, checkpoint)) {
    combined = Combine(drawing, figures, checkpoint);
  }
  if (rejection.empty()) CheckIsOneBody(drawing, combined.rings, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;

  const CirclesShown circles(combined.rings);
  GivenRadii radii = RadiiLeft(drawing, early, combined, circles, rejection);
  RejectIdleCircles(drawing, figures, combined, circles, rejection);
  if (!rejection.empty()) return std::nullopt;
  return SharpShape{std::move(combined.rings), std::move(radii)};
} catch (const TooIntricate& fault) {
  rejection.Add(FaultAt("solids", Reason::kTooIntricate, fault.what(), fault.place.value(),
                        "; merge some of them first"));
  return std::nullopt;
}

}  // namespace mechc::custom
