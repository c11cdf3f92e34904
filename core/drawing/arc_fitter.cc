#include "core/drawing/arc_fitter.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/geometry/distance.h"
#include "core/section/custom/drawing.h"

namespace mechc::drawing {
namespace {

// A curve that is this near to a line or an arc is that line or arc.
constexpr double kExactMm = kNothingMm / 10;

// This is less than a custom shape allows, since closing a gap changes a radius a little.
constexpr double kFlattestRadiusMm = custom::kLargestRadiusMm / 2;

// Other bodies may lie further out than a section may, but no further than this.
constexpr double kFurthestStrokeMm = 100 * custom::kFurthestMm;

Point WithinReach(Point point) {
  if (std::abs(point.x) <= kFurthestStrokeMm && std::abs(point.y) <= kFurthestStrokeMm)
    return point;
  Refuse(Reason::kOutOfRange,
         fmt::format("reaches ({:g}, {:g}), but a section must lie within {} mm of the origin; "
                     "move it there, or check its unit",
                     point.x, point.y, custom::kFurthestMm));
}

Edge ArcOrLine(Point from, Point to, double sweep) {
  const bool is_flat = Length(to - from) >= kFlattestRadiusMm * std::abs(sweep) || from == to;
  return ArcThrough(from, to, is_flat ? 0 : sweep);
}

// Returns two arcs with equal chords that are tangent to each other, and to the two headings.
std::array<Edge, 2> Biarc(Point from, Point leaving, Point to, Point arriving) {
  const Point chord = to - from;
  const double lean = (AngleFrom(chord, leaving) - AngleFrom(chord, arriving)) / 4;
  const Point joint = from + (chord + Left(chord) * std::tan(lean)) / 2;
  return {ArcOrLine(from, joint, 2 * AngleFrom(leaving, joint - from)),
          ArcOrLine(joint, to, 2 * AngleFrom(to - joint, arriving))};
}

// Returns whether each edge is short, and each point lies near one of them.
bool Follows(std::span<const Edge> edges, std::span<const Point> points, double tolerance) {
  constexpr double kLongestSweep = Radians(135);
  const auto is_short = [](const Edge& edge) {
    return std::abs(edge.sweep) < kLongestSweep && edge.from != edge.to;
  };
  const auto is_near = [&](Point point) {
    return std::ranges::any_of(edges,
                               [&](const Edge& edge) { return Distance(point, edge) < tolerance; });
  };
  return std::ranges::all_of(edges, is_short) && std::ranges::all_of(points, is_near);
}

}  // namespace

Loop ArcFitter::EdgesOf(const Trace& trace, const Affine& map) {
  for (const Piece& piece : trace) {
    std::visit([&](const auto& curve) { Append(curve, map); }, piece);
  }
  return std::exchange(edges_, {});
}

void ArcFitter::Append(const Edge& edge, const Affine& map) {
  if (edge.IsArc()) return Append(EllipseArc{edge, {}}, map);
  Keep({WithinReach(map(edge.from)), WithinReach(map(edge.to))});
}

void ArcFitter::Append(const EllipseArc& ellipse, const Affine& map) {
  const Affine whole = map * ellipse.map;
  const double radius = ellipse.arc.radius * Length(whole.x);
  const bool is_circular = ellipse.arc.radius * whole.Distortion() < kExactMm;
  for (const Edge& arc : WithShortArcs({&ellipse.arc, 1})) {
    if (is_circular && radius < kFlattestRadiusMm) {
      Keep({WithinReach(whole(arc.from)), WithinReach(whole(arc.to)), whole(arc.centre), radius,
            whole.Mirrors() ? -arc.sweep : arc.sweep});
      continue;
    }
    // Points are found from the arc's start, since the centre of a flat arc is far away.
    const auto sample = [&](double share) {
      const double angle = arc.sweep * share;
      const Point spoke = arc.from - arc.centre;
      const Point step =
          Left(spoke) * std::sin(angle) - spoke * (2 * std::pow(std::sin(angle / 2), 2));
      return Sample{whole(share == 1 ? arc.to : arc.from + step),
                    whole.OfVector(Left(spoke + step) * arc.sweep)};
    };
    Fit(sample, 0, 1);
  }
}

void ArcFitter::Append(const Nurbs& spline, const Affine& map) {
  const size_t degree = spline.degree;
  const std::vector<double>& knots = spline.knots;
  for (size_t span = degree; span < spline.poles.size(); ++span) {
    if (knots[span] == knots[span + 1]) {
      Count();
      continue;
    }
    // This is de Boor's algorithm. The two points before its last step lie on the tangent.
    const auto sample = [&](double share) {
      const double parameter = std::lerp(knots[span], knots[span + 1], share);
      const size_t first = span - degree;
      std::array<Point, kMostDegree + 1> points;
      std::array<double, kMostDegree + 1> weights{};
      std::copy_n(&spline.poles[first], degree + 1, points.begin());
      std::copy_n(&spline.weights[first], degree + 1, weights.begin());
      Point heading;
      for (size_t level = 1; level <= degree; ++level) {
        for (size_t i = degree; i >= level; --i) {
          const double low = knots[first + i];
          const double part = (parameter - low) / (knots[span + i + 1 - level] - low);
          const double weight = std::lerp(weights[i - 1], weights[i], part);
          heading = points[i] - points[i - 1];
          points[i] = points[i - 1] + heading * (part * weights[i] / weight);
          weights[i] = weight;
        }
      }
      return Sample{map(points[degree]), map.OfVector(heading)};
    };
    Fit(sample, 0, 1);
  }
}

void ArcFitter::Fit(Sampler sample, double start, double end) {
  constexpr size_t kSteps = 24;
  // The error between two samples is a little more than at either.
  const double tolerance = 0.9 * tolerance_mm_;
  std::array<Point, kSteps + 1> points;
  for (size_t i = 0; i <= kSteps; ++i) {
    points[i] = WithinReach(sample(std::lerp(start, end, static_cast<double>(i) / kSteps)).at);
  }
  const Point from = points.front();
  const Point middle = points[kSteps / 2];
  const Point to = points.back();
  for (const Edge& exact :
       {Edge{from, to}, ArcOrLine(from, to, 2 * AngleFrom(middle - from, to - middle))}) {
    if (Follows({&exact, 1}, points, kExactMm)) return Keep(exact);
  }

  has_approximated_ = true;
  const auto is_at_start = [&](Point point) { return Length(point - from) < tolerance / 2; };
  if (std::ranges::all_of(points, is_at_start)) return Keep({from, to});

  const auto heading = [&](double share, double toward) {
    const Point exact = sample(share).heading;
    return Length(exact) > kNothingMm ? exact : sample(std::lerp(share, toward, 1e-5)).heading;
  };
  const std::array<Edge, 2> biarc = Biarc(from, heading(start, end), to, heading(end, start));
  if (Follows(biarc, points, tolerance)) {
    for (const Edge& arc : biarc) Keep(arc);
    return;
  }
  constexpr double kLeastShare = 1e-12;
  if (end - start < kLeastShare) {
    Refuse(Reason::kTooIntricate, "has a spline that is too uneven to follow", from);
  }
  Fit(sample, start, (start + end) / 2);
  Fit(sample, (start + end) / 2, end);
}

void ArcFitter::Keep(const Edge& edge) {
  Count();
  if (edge.from != edge.to) edges_.push_back(edge);
}

void ArcFitter::Count() {
  RequireAtMost(kMostEdges, ++count_, "lines and arcs, with those that replace its curves");
}

}  // namespace mechc::drawing
