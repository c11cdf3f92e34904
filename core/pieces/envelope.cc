#include "core/pieces/envelope.h"

#include <algorithm>

#include "core/geometry/arcs.h"

namespace mechc::pieces {
namespace {

// The lines that stand for an arc stray this far from it, always away from the material.
constexpr double kMostStrayMm = 0.3;
constexpr double kMostTurn = Radians(100);
constexpr double kShortestSideMm = 0.001;

// Appends the corners, after the first, of a path from one end of the edge to the other. It follows
// the tangents of a convex arc, and the chords of a concave one.
void AppendCornersOutside(const Edge& edge, Polygon& corners) {
  if (edge.IsArc()) {
    const double widest = 2 * std::acos(edge.radius / (edge.radius + kMostStrayMm));
    const int count =
        static_cast<int>(std::ceil(std::abs(edge.sweep) / std::min(widest, kMostTurn)));
    for (int i = 0; i < count; ++i) {
      const Point spoke = edge.PointAt((i + 0.5) / count) - edge.centre;
      corners.push_back(edge.sweep > 0 ? edge.centre + spoke / std::cos(edge.sweep / count / 2)
                                       : edge.PointAt(static_cast<double>(i) / count));
    }
  }
  corners.push_back(edge.to);
}

double HeightOn(const Segment& line, double x) {
  return std::lerp(line.from.y, line.to.y, (x - line.from.x) / (line.to.x - line.from.x));
}

// Appends the corners that the lowest of the lines has strictly between two places. Each line spans
// them both.
void AppendCrossings(std::span<const Segment> lines, const Segment& first, const Segment& last,
                     double left, double right, Polygon& path) {
  const double lead = HeightOn(last, left) - HeightOn(first, left);
  const double lag = HeightOn(first, right) - HeightOn(last, right);
  if (lead < kNothingMm || lag < kNothingMm) return;
  const double x = std::lerp(left, right, lead / (lead + lag));
  const Segment lowest =
      std::ranges::min(lines, {}, [x](const Segment& line) { return HeightOn(line, x); });
  AppendCrossings(lines, first, lowest, left, x, path);
  path.push_back({x, HeightOn(lowest, x)});
  AppendCrossings(lines, lowest, last, x, right, path);
}

}  // namespace

std::vector<Segment> LinesRound(const Loop& loop, double distance) {
  Polygon corners;
  for (const Edge& edge : loop) AppendCornersOutside(edge, corners);
  const Loop sides = PlainLoop(corners);
  std::vector<Segment> lines;
  Point before = TangentAt(sides.back(), {});
  for (const Edge& side : sides) {
    const Point along = TangentAt(side, {});
    const Point out = -Left(along) * distance;
    lines.push_back({side.from + out, side.to + out});
    // A convex corner is mitred, but a spike is cut off square.
    if (const double turn = AngleFrom(before, along); turn > 0) {
      const double reach = distance * std::tan(turn / (turn > kMostTurn ? 4 : 2));
      const Point last_end = side.from - Left(before) * distance;
      lines.back().from = lines.back().from - along * reach;
      lines.push_back({last_end + before * reach, lines.back().from});
      lines.push_back({last_end, last_end + before * reach});
    }
    before = along;
  }
  return lines;
}

Polygon LowerEnvelope(std::span<const Segment> lines, double left, double right) {
  std::vector stops{left, right};
  for (const auto& [from, to] : lines) {
    for (const double x : {from.x, to.x}) stops.push_back(std::clamp(x, left, right));
  }
  std::ranges::sort(stops);
  const auto repeats =
      std::ranges::unique(stops, [](double a, double b) { return b - a < kNothingMm; });
  stops.erase(repeats.begin(), repeats.end());

  Polygon path;
  for (size_t i = 1; i < stops.size(); ++i) {
    const double from = stops[i - 1];
    const double to = stops[i];
    std::vector<Segment> spanning;
    std::ranges::copy_if(lines, std::back_inserter(spanning), [&](const Segment& line) {
      const auto [least, most] = std::minmax(line.from.x, line.to.x);
      return most > least && least < from + kNothingMm && most >= to;
    });
    const auto lowest_at = [&](double x) {
      return std::ranges::min(spanning, {}, [x](const Segment& line) { return HeightOn(line, x); });
    };
    const Segment first = lowest_at(from);
    const Segment last = lowest_at(to);
    path.push_back({from, HeightOn(first, from)});
    AppendCrossings(spanning, first, last, from, to, path);
    path.push_back({to, HeightOn(last, to)});
  }
  return path;
}

Polygon UpperEnvelope(std::span<const Segment> lines, double left, double right) {
  const auto flipped = [](Point point) { return Point{point.x, -point.y}; };
  const std::vector<Segment> upside_down = Mapped(lines, [&](const Segment& line) {
    return Segment{flipped(line.from), flipped(line.to)};
  });
  return Mapped(LowerEnvelope(upside_down, left, right), flipped);
}

double HeightAt(const Polygon& envelope, double x, double beyond) {
  const auto next = std::ranges::upper_bound(envelope, x, {}, &Point::x);
  if (next == envelope.begin() || next == envelope.end()) return beyond;
  return HeightOn({*std::prev(next), *next}, x);
}

Loop PlainLoop(const Polygon& corners) {
  Polygon kept = corners;
  for (size_t i = 0, unchanged = 0; unchanged < kept.size(); i %= kept.size()) {
    const Point in = kept[i] - kept[(i + kept.size() - 1) % kept.size()];
    const Point out = kept[(i + 1) % kept.size()] - kept[i];
    if (Length(in) < kShortestSideMm ||
        (Length(out) >= kShortestSideMm &&
         std::abs(Cross(in, out)) < kNothingMm * std::max(Length(in), Length(out)))) {
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
      unchanged = 0;
    } else {
      ++i;
      ++unchanged;
    }
  }
  return SharpLoop(kept);
}

}  // namespace mechc::pieces
