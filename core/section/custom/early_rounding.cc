#include "core/section/custom/early_rounding.h"

#include <algorithm>
#include <set>

#include "core/geometry/touching.h"
#include "core/section/custom/corners.h"
#include "core/section/custom/entanglement.h"
#include "core/section/custom/joints.h"
#include "core/section/radii.h"

namespace mechc::custom {
namespace {

// Returns the points that have a radius over zero and lie on corners of their own polygon.
std::vector<std::pair<Corner, RoundedPoint>> OwnCorners(const Drawing& drawing, size_t polygon,
                                                        const Ring& ring) {
  const std::vector<RoundedPoint> points = RoundedPointsOf(drawing, polygon);
  if (points.empty()) return {};
  const CornerFinder finder({&ring, 1});
  std::vector<std::pair<Corner, RoundedPoint>> corners;
  for (const RoundedPoint point : points) {
    const std::optional<Corner> corner = finder.Find(PlaceOf(point, drawing));
    if (corner && RadiusOf(point, drawing) > 0) {
      corners.emplace_back(Corner{polygon, corner->side}, point);
    }
  }
  return corners;
}

std::optional<Edge> CircleMadeBy(const Drawing& drawing, size_t polygon, const Ring& ring) {
  const std::vector<RoundedPoint> points = RoundedPointsOf(drawing, polygon);
  if (points.size() < ring.size()) return std::nullopt;
  const double radius = RadiusOf(points[0], drawing);
  const auto has_that_radius = [&](RoundedPoint p) { return RadiusOf(p, drawing) == radius; };
  if (radius < kShortestCadEdgeMm || !std::ranges::all_of(points, has_that_radius)) {
    return std::nullopt;
  }

  const RoundablePath path(PathOf(ring));
  std::optional<Edge> first;
  Point mean_offset;
  for (size_t corner = 0; corner < ring.size(); ++corner) {
    if (ring[corner].edge.IsArc() || !path.IsConvex(corner)) return std::nullopt;
    const std::optional<Fillet> fillet = path.FilletAt(corner, radius);
    if (!fillet || !AreOnOneCircle(first.value_or(fillet->arc), fillet->arc)) return std::nullopt;
    if (!first) first = fillet->arc;
    mean_offset =
        mean_offset + (fillet->arc.centre - first->centre) / static_cast<double>(ring.size());
  }
  std::set<Corner> rounded;
  for (const auto& [corner, point] : OwnCorners(drawing, polygon, ring)) rounded.insert(corner);
  if (!first || rounded.size() < ring.size()) return std::nullopt;
  return WholeCircle(first->centre + mean_offset, radius);
}

// These are the radii at the polygons' corners. A radius that is too small for CAD is left out.
struct FigureRadii {
  GivenRadii own{};
  GivenRadii at_joints{};  // It has only the radii that would fit their own polygon too.
};

FigureRadii RadiiOfFigures(const Drawing& drawing, const std::vector<Ring>& figures,
                           const Combination& sharp, Rejection& rejection) {
  std::optional<Joints> joints;
  FigureRadii radii;
  for (size_t polygon = 0; polygon < drawing.polygons.size(); ++polygon) {
    const auto corners = OwnCorners(drawing, polygon, figures[polygon]);
    if (corners.empty()) continue;
    if (!joints) joints.emplace(drawing, figures, sharp);
    const RoundablePath path(PathOf(figures[polygon]));
    for (const auto& [corner, point] : corners) {
      const double radius = RadiusOf(point, drawing);
      if (radius * std::min(path.Bite(corner.side), 1.0) < kShortestCadEdgeMm) continue;
      if (!joints->IsJoint(path, corner, radius)) {
        GiveRadius(corner, point, drawing, radii.own, rejection);
      } else if (path.FitsAlone(corner.side, radius)) {
        GiveRadius(corner, point, drawing, radii.at_joints, rejection);
      }
    }
  }
  return radii;
}

bool HasFillet(const Corners::Rounded& rounded, size_t figure) {
  return std::ranges::any_of(rounded.arcs[figure], [](const auto& arc) { return arc.has_value(); });
}

// Returns the corners whose fillets meet their own loop, keyed by the input that rounds them.
std::map<size_t, Point> SelfCrossings(const Corners::Rounded& rounded,
                                      const Checkpoint& checkpoint) {
  std::map<size_t, Point> corners;
  for (size_t figure = 0; figure < rounded.loops.size(); ++figure) {
    if (!HasFillet(rounded, figure)) continue;
    ForEachTouch(rounded.loops[figure], checkpoint, [&](size_t edge, size_t /*other*/) {
      if (const auto& arc = rounded.arcs[figure][edge]) corners.emplace(arc->input, arc->at);
      return true;
    });
  }
  return corners;
}

// A radius too small for CAD is applied after the booleans, where it might not fit. So a limit that
// small is given as 0, which always fits.
double ZeroIfTiny(double limit) { return limit < 10 * kShortestCadEdgeMm ? 0 : limit; }

// If several radii make loops cross, only the first gets a limit, since that takes about 25 trials.
void RejectMisfits(const Corners& corners, const Corners::Fitted& fitted, Rejection& rejection,
                   const Checkpoint& checkpoint) {
  const std::map<size_t, Point> crossings =
      SelfCrossings(corners.Round(fitted.settings), checkpoint);
  for (const Corners::Overrun& overrun : fitted.overruns) {
    if (crossings.contains(overrun.input)) continue;
    corners.Reject(overrun, ZeroIfTiny(fitted.settings[overrun.input]), rejection);
  }
  if (crossings.empty()) return;
  const size_t input = crossings.begin()->first;
  const double limit = LargestThatPasses(fitted.settings[input], [&](double radius) {
    Corners::Settings settings = fitted.settings;
    settings[input] = radius;
    return !SelfCrossings(corners.Round(settings), checkpoint).contains(input);
  });
  corners.Reject(input, Reason::kRadiusDoesNotFit, ZeroIfTiny(limit), Corners::kToKeepFromCrossing,
                 crossings.begin()->second, rejection);
  rejection.CountOmitted(crossings.size() - 1);
}

}  // namespace

EarlyArcs RoundCircles(const Drawing& drawing, std::vector<Ring>& figures) {
  EarlyArcs arcs;
  for (size_t polygon = 0; polygon < drawing.polygons.size(); ++polygon) {
    const std::optional<Edge> circle = CircleMadeBy(drawing, polygon, figures[polygon]);
    if (!circle) continue;
    for (const auto& [corner, point] : OwnCorners(drawing, polygon, figures[polygon])) {
      arcs.emplace(point, *circle);
    }
    figures[polygon] = RingOf({*circle}, polygon);
  }
  return arcs;
}

bool RoundEntangledCorners(const Drawing& drawing, const Specification& spec,
                           const Combination& sharp, std::vector<Ring>& figures, EarlyArcs& arcs,
                           Rejection& rejection, const Checkpoint& checkpoint) {
  if (figures.size() == 1) return false;
  FigureRadii radii = RadiiOfFigures(drawing, figures, sharp, rejection);
  SharpShape own{figures, radii.own};
  if (own.radii.empty() || !rejection.empty()) return false;

  // fillet_mm and corner_radius_mm round the section's corners, and never those of a single figure.
  Specification unrounded = spec;
  unrounded.values[kFillet] = unrounded.values[kCornerRadius] = 0;
  const std::set<Corner> entangled = EntangledCorners(
      drawing, figures, Corners(drawing, own, unrounded), sharp.Reach(), checkpoint);
  if (entangled.empty()) return false;
  std::erase_if(own.radii, [&](const auto& entry) { return !entangled.contains(entry.first); });

  const Corners corners(drawing, own, unrounded);
  const Corners::Fitted fitted = corners.Fit();
  if (!fitted.overruns.empty()) {
    // A limit must leave room for the radii beside it, though those are applied later.
    radii.own.merge(radii.at_joints);
    const Corners all(drawing, {figures, radii.own}, unrounded);
    RejectMisfits(all, all.Fit(), rejection, checkpoint);
  }
  if (rejection.empty()) RejectMisfits(corners, fitted, rejection, checkpoint);
  if (!rejection.empty()) return false;

  const Corners::Rounded rounded = corners.Round(fitted.settings);
  for (size_t figure = 0; figure < figures.size(); ++figure) {
    if (!HasFillet(rounded, figure)) continue;
    const auto& made = rounded.arcs[figure];
    for (size_t edge = 0; edge < made.size(); ++edge) {
      const std::optional<Corners::Arc>& arc = made[edge];
      if (!arc) continue;
      for (const RoundedPoint point : own.radii.at(arc->corner).points) {
        arcs.emplace(point, rounded.loops[figure][edge]);
      }
    }
    figures[figure] = RingOf(rounded.loops[figure], figure);
  }
  return true;
}

}  // namespace mechc::custom
