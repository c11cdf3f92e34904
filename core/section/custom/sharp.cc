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

// Returns each circle that meets no other figure and is no part of the boundary.
std::set<size_t> IdleCircles(const Drawing& drawing, const std::vector<Ring>& figures,
                             const Combination& combined, const CirclesShown& circles) {
  std::set<size_t> hidden;
  for (size_t figure = drawing.polygons.size(); figure < figures.size(); ++figure) {
    if (!circles.Shows(figures[figure].front().edge)) hidden.insert(figure);
  }
  if (hidden.empty()) return {};
  const std::vector<Loop> loops = LoopsOf(figures);
  const EdgeTree tree(loops);
  std::erase_if(hidden, [&](size_t figure) {
    return tree.ComesWithin(combined.Reach(), loops[figure], figure);
  });
  return hidden;
}

// The radii that were not applied before the booleans go to the corners that their points lie on.
GivenRadii RadiiLeft(const Drawing& drawing, const EarlyArcs& early, const Combination& combined,
                     const CirclesShown& circles, std::set<RoundedPoint>& idle,
                     Rejection& rejection) {
  const CornerFinder corners(combined);
  GivenRadii radii;
  for (size_t polygon = 0; polygon < drawing.polygons.size(); ++polygon) {
    for (const RoundedPoint point : RoundedPointsOf(drawing, polygon)) {
      if (const auto arc = early.find(point); arc != early.end()) {
        if (!circles.Shows(arc->second)) idle.insert(point);
      } else if (const std::optional<Corner> corner = corners.Find(PlaceOf(point, drawing))) {
        GiveRadius(*corner, point, drawing, radii, rejection);
      } else {
        idle.insert(point);
      }
    }
  }
  return radii;
}

std::optional<SharpShape> Combined(const Drawing& drawing, const Specification& spec,
                                   bool is_one_body, Idle& idle, Rejection& rejection,
                                   const Checkpoint& checkpoint) {
  std::vector<Ring> figures = FiguresOf(drawing, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;

  EarlyArcs early = RoundCircles(drawing, figures);
  Combination combined = Combine(drawing, figures, checkpoint);
  if (RoundEntangledCorners(drawing, spec, combined, figures, early, rejection, checkpoint)) {
    combined = Combine(drawing, figures, checkpoint);
  }
  if (rejection.empty() && (is_one_body || combined.rings.empty())) {
    CheckIsOneBody(drawing, combined.rings, rejection, checkpoint);
  }
  if (!rejection.empty()) return std::nullopt;

  const CirclesShown circles(combined.rings);
  GivenRadii radii = RadiiLeft(drawing, early, combined, circles, idle.radii, rejection);
  idle.circles = IdleCircles(drawing, figures, combined, circles);
  if (is_one_body) RejectIdle(drawing, idle, rejection);
  if (!rejection.empty()) return std::nullopt;
  return SharpShape{std::move(combined.rings), std::move(radii)};
}

}  // namespace

std::optional<SharpShape> SharpShapeOf(const Drawing& drawing, const Specification& spec,
                                       Rejection& rejection, const Checkpoint& checkpoint) try {
  Idle idle;
  return Combined(drawing, spec, /*is_one_body=*/true, idle, rejection, checkpoint);
} catch (const TooIntricate& fault) {
  rejection.Add(TooManySides(fault));
  return std::nullopt;
}

std::optional<SharpShape> SharpBodiesOf(const Drawing& drawing, const Specification& spec,
                                        Idle& idle, Rejection& rejection,
                                        const Checkpoint& checkpoint) {
  return Combined(drawing, spec, /*is_one_body=*/false, idle, rejection, checkpoint);
}

void RejectIdle(const Drawing& drawing, const Idle& idle, Rejection& rejection) {
  for (auto first = idle.radii.begin(); first != idle.radii.end();) {
    const auto end = idle.radii.lower_bound({first->polygon + 1, 0});
    RejectIdleRadii(drawing, first->polygon, {first, end}, rejection);
    first = end;
  }
  for (const size_t figure : idle.circles) {
    rejection.Add(FaultAt(drawing.Path(figure), Reason::kUnusedParameter,
                          drawing.IsVoid(figure) ? "cuts nothing" : "adds nothing",
                          drawing.circles[figure - drawing.polygons.size()].centre,
                          drawing.IsVoid(figure)
                              ? ", where there is no material; move it, or leave it out"
                              : ", where it lies wholly in a solid or in a void; for a hole, "
                                "set is_void"));
  }
}

Violation TooManySides(const TooIntricate& fault) {
  return FaultAt("solids", Reason::kTooIntricate, fault.what(), fault.place.value(),
                 "; merge some of them first");
}

}  // namespace mechc::custom
