// The kind of sketch that is a list of corners, each of which may be rounded.

#include <fmt/format.h>

#include "core/geometry/rounding.h"
#include "core/intent/kinds/kinds.h"
#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

Corners ReadPoints(Params& params) {
  const std::string path = params.Path("points");
  const List& points =
      params.Items("points", "a list of [u, v]", "points", Between(3, kMostPolygonPoints));
  Corners figure;
  for (size_t i = 0; i < points.size(); ++i) {
    const auto* numbers = points[i].If<List>();
    if (numbers == nullptr || numbers->size() < 2 || numbers->size() > 3) {
      params.rejection.Add(MustBe(Item(path, i), points[i], "[u, v] or [u, v, corner radius]"));
      continue;
    }
    const auto read = [&](size_t place, const Range& range) {
      return params.variables.Read((*numbers)[place], Item(Item(path, i), place), Measure::kLength,
                                   range);
    };
    figure.corners.push_back({read(0, kCoordinates), read(1, kCoordinates),
                              numbers->size() == 3 ? read(2, kRadii) : Number()});
  }
  return figure;
}

bool CheckSimple(const Loop& loop, std::string_view when, Params& params) {
  const std::optional<Point> start = Crossing(loop);
  if (start) {
    params.Reject("points", Reason::kCrossesItself,
                  fmt::format("crosses or touches itself{}, on the edge from [{:g}, {:g}]", when,
                              start->x, start->y));
  }
  return !start;
}

// Of two corners that need more than the side between them, this blames the one that takes more.
bool CheckRadii(const RoundablePolygon& polygon, const std::vector<double>& radii,
                const std::vector<size_t>& places, Params& params) {
  const size_t count = radii.size();
  const auto taken = [&](size_t corner) { return polygon.Bite(corner) * radii[corner]; };
  const auto spare = [&](size_t side) {
    return polygon.SideLength(side) - taken(side) - taken((side + 1) % count);
  };
  for (size_t side = 0; side < count; ++side) {
    if (spare(side) >= -kToleranceMm * (1 + polygon.SideLength(side))) continue;
    const size_t next = (side + 1) % count;
    const size_t corner = taken(side) >= taken(next) ? side : next;
    const double excess = -std::min(spare(corner), spare((corner + count - 1) % count));
    params.rejection.Add(PastLimit(
        {Scope::kIntent, Item(Item(params.Path("points"), places[corner]), 2), "mm", radii[corner]},
        Reason::kRadiusDoesNotFit,
        {Bound::kMax, std::max(0.0, radii[corner] - excess / polygon.Bite(corner))},
        "to fit beside the next corners"));
    return false;
  }
  return true;
}

// Only the first of a run of equal points counts, so another's radius would be lost.
void CheckRepeats(const Corners& figure, const Polygon& points, Params& params) {
  size_t first = 0;
  for (size_t i = 1; i < points.size(); ++i) {
    const auto is_at = [&](size_t other) {
      return Length(points[i] - points[other]) < kShortestCadEdgeMm;
    };
    if (!is_at(first)) first = i + 1 == points.size() && is_at(0) ? 0 : i;
    const double radius = figure.corners[i].radius.value;
    if (radius == 0 || radius == figure.corners[first].radius.value) continue;
    params.rejection.Add(Fault(Item(params.Path("points"), i), Reason::kConflict,
                               fmt::format("repeats points[{}] with another radius", first)));
  }
}

void ReadPolygon(Params& params, Draft& /*draft*/, Sketch& sketch) {
  const Corners figure = ReadPoints(params);
  if (!params.IsSound()) return;
  sketch.figure = figure;

  Polygon points;
  for (const auto& [u, v, radius] : figure.corners) points.push_back({u.value, v.value});
  CheckRepeats(figure, points, params);
  const std::vector<size_t> places = TrueCorners(points);
  if (places.size() < 3) return params.Reject("points", Reason::kBadValue, "encloses no area");
  Polygon corners;
  std::vector<double> radii;
  for (const size_t place : places) {
    corners.push_back(points[place]);
    radii.push_back(figure.corners[place].radius.value);
  }
  if (!CheckSimple(SharpLoop(corners), "", params)) return;
  const RoundablePolygon polygon(corners);
  if (!CheckRadii(polygon, radii, places, params)) return;
  const Loop rounded = WithoutSlivers(polygon.RoundedEach(radii), kShortestCadEdgeMm);
  sketch.contours = {ContourOf(rounded)};
  CheckSimple(rounded, " once its corners are rounded", params);
}

}  // namespace

SketchKind PolygonKind() {
  return {
      {"polygon",
       "This is any outline that does not cross itself.",
       {{"points",
         "These are its corners, either way round. Each is [u, v] or [u, v, corner radius], in mm.",
         Param::kCorners}}},
      ReadPolygon};
}

}  // namespace mechc::part
