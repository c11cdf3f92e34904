#include "core/geometry/fillets.h"

#include <algorithm>
#include <array>
#include <utility>

namespace mechc {
namespace {

// At a cusp the tangents are opposite, so only the way that the sides bend tells left from right.
double CuspTurn(const Edge& before, const Edge& after, double turn) {
  double step = std::min(before.PathLength(), after.PathLength());
  for (const Edge* side : {&before, &after}) {
    if (side->IsArc()) step = std::min(step, side->radius);
  }
  step /= 2;
  const Point in = before.to - before.PointAt(1 - step / before.PathLength());
  const Point out = after.PointAt(step / after.PathLength()) - after.from;
  return Cross(in, out) * turn > 0 ? turn : std::copysign(std::numbers::pi, -turn);
}

// A contact is where a circle touches one side of a corner. Points are relative to the corner.
struct Contact {
  Point at;
  double along;  // This is the signed distance from the corner, along the side.
};

// The circle's centre lies `offset` to the left of the side.
Contact ContactWith(Point tangent, double curvature, Point centre, double offset) {
  const Point normal = (Left(tangent) - centre * curvature) / (1 - curvature * offset);
  const double ahead = Dot(tangent, centre);
  const double angle = std::atan2(curvature * ahead, 1 - curvature * Cross(tangent, centre));
  return {centre - normal * offset, curvature == 0 ? ahead : angle / curvature};
}

// Halves the arcs of a loop with under three edges, which would have no area if they were chords.
void GiveThreeEdges(RoundablePath::Rounded& rounded) {
  if (rounded.loop.size() >= 3) return;
  RoundablePath::Rounded halved;
  for (size_t i = 0; i < rounded.loop.size(); ++i) {
    const Edge& edge = rounded.loop[i];
    if (edge.IsArc()) halved.loop.push_back(edge.Between(0, 0.5));
    halved.loop.push_back(edge.IsArc() ? edge.Between(0.5, 1) : edge);
    halved.corners.resize(halved.loop.size(), rounded.corners[i]);
  }
  rounded = std::move(halved);
}

}  // namespace

double TurnBetween(const Edge& before, const Edge& after) {
  const Point in = TangentAt(before, before.to);
  const Point out = TangentAt(after, after.from);
  const double turn = AngleFrom(in, out);
  if (!before.IsArc() && !after.IsArc()) return turn;
  if (std::abs(turn) < kSmoothTurn) return 0;
  return std::numbers::pi - std::abs(turn) < kSmoothTurn ? CuspTurn(before, after, turn) : turn;
}

double Spandrel::Depth() const {
  double depth = 0;
  for (const Edge& leg : legs) {
    for (const Point end : {leg.from, leg.to}) {
      depth = std::max(depth, Length(end - arc[0].centre) - arc[0].radius + std::abs(Sagitta(leg)));
    }
  }
  return depth + kToleranceMm;
}

RoundablePath::RoundablePath(Path sides) : sides_(std::move(sides)) {
  corners_.reserve(sides_.size());
  for (size_t i = 0; i < sides_.size(); ++i) {
    const Edge& before = SideBefore(i);
    const Edge& after = SideAfter(i);
    const double turn = TurnBetween(before, after);
    const double cos = Dot(TangentAt(before, before.to), TangentAt(after, after.from));
    const double sin = Cross(TangentAt(before, before.to), TangentAt(after, after.from));
    const double tan_half_turn = TanOfHalf(cos, sin);
    corners_.push_back(
        {turn, turn == 0 ? 0 : std::abs(tan_half_turn), !before.IsArc() && !after.IsArc()});
  }
}

std::optional<Fillet> RoundablePath::FilletAt(size_t corner, double radius) const {
  const Point at = sides_[corner].from;
  const auto& [turn, bite, is_straight] = corners_[corner];
  if (turn == 0 || radius == 0) return Fillet{{at, at}, 0, 0};
  if (!is_straight) return CurvedFilletAt(corner, radius);

  const double taken = bite * radius;
  const Point in = TangentAt(SideBefore(corner), at);
  const Point start = at - in * taken;
  const Point centre = start + Left(in) * std::copysign(radius, turn);
  return Fillet{
      {start, at + TangentAt(SideAfter(corner), at) * taken, centre, radius, turn}, taken, taken};
}

// Take the corner as the origin. A centre c that lies s to the left of a side with normal n and
// curvature k has n.c = s + k q, where q = (c.c - s s) / 2. The two sides give a quadratic in q,
// whose smaller root is the fillet nearest the corner. This holds for lines and at a cusp too.
std::optional<Fillet> RoundablePath::CurvedFilletAt(size_t corner, double radius) const {
  const Point at = sides_[corner].from;
  const Point in = TangentAt(SideBefore(corner), at);
  const Point out = TangentAt(SideAfter(corner), at);
  const double k_in = Curvature(SideBefore(corner));
  const double k_out = Curvature(SideAfter(corner));
  const double turn = corners_[corner].turn;
  const double s = std::copysign(radius, turn);
  const double cos = std::cos(turn / 2);
  const double sin = std::sin(turn / 2);

  const double discriminant = cos * cos - s * (k_in + k_out) + s * s * k_in * k_out;
  if (s * k_in >= 1 || s * k_out >= 1 || discriminant < 0) return std::nullopt;
  const double q =
      s * s * sin * sin / (cos * cos - s * (k_in + k_out) / 2 + cos * std::sqrt(discriminant));

  const Point inward = Unit(out - in);  // It runs along the bisector, toward the centre.
  const double aside = (k_in - k_out) / 2 * q / std::abs(sin);
  const Point centre =
      inward * std::sqrt(std::max(2 * q + s * s - aside * aside, 0.0)) - Left(inward) * aside;
  const Contact start = ContactWith(in, k_in, centre, s);
  const Contact end = ContactWith(out, k_out, centre, s);
  if (start.along > kToleranceMm || end.along < -kToleranceMm) return std::nullopt;
  const double sweep = turn - k_in * start.along + k_out * end.along;
  return Fillet{{at + start.at, at + end.at, at + centre, radius, sweep}, -start.along, end.along};
}

bool RoundablePath::FitsAlone(size_t corner, double radius) const {
  const std::optional<Fillet> fillet = FilletAt(corner, radius);
  return fillet && fillet->before < SideBefore(corner).PathLength() + kToleranceMm &&
         fillet->after < SideAfter(corner).PathLength() + kToleranceMm;
}

Spandrel RoundablePath::SpandrelAt(size_t corner, double radius) const {
  const auto [arc, before, after] = FilletAt(corner, radius).value();
  const Point at = sides_[corner].from;
  const auto leg = [](const Edge& side, Point from, Point to, double length) {
    return Edge{from, to, side.centre, side.radius, Curvature(side) * length};
  };
  const std::array legs{leg(SideBefore(corner), arc.from, at, before),
                        leg(SideAfter(corner), at, arc.to, after)};
  return {WithShortArcs(legs), WithShortArcs({&arc, 1})};
}

double RoundablePath::LargestRadius(size_t side, std::optional<double> at_start,
                                    std::optional<double> at_end, double ceiling) const {
  const size_t end = Next(side);
  const double length = sides_[side].PathLength();
  if (corners_[side].is_straight && corners_[end].is_straight) {
    const double taken = Bite(side) * at_start.value_or(0) + Bite(end) * at_end.value_or(0);
    const double per_mm = (at_start ? 0 : Bite(side)) + (at_end ? 0 : Bite(end));
    return std::min(std::max(length - taken, 0.0) / per_mm, ceiling);
  }

  const auto fits = [&](double radius) {
    const std::optional<Fillet> first = FilletAt(side, at_start.value_or(radius));
    const std::optional<Fillet> second = FilletAt(end, at_end.value_or(radius));
    return first && second && first->after + second->before <= length;
  };
  if (fits(ceiling)) return ceiling;
  double good = 0;
  for (double bad = ceiling; bad - good > kToleranceMm;) {
    const double middle = (good + bad) / 2;
    (fits(middle) ? good : bad) = middle;
  }
  return good;
}

RoundablePath::Rounded RoundablePath::Round(const std::vector<double>& radii) const {
  const auto fillet_at = [&](size_t corner) {
    const Fillet fillet = FilletAt(corner, radii[corner]).value();
    const bool is_sharp =
        std::min({fillet.before, fillet.after, fillet.arc.PathLength()}) <= kToleranceMm;
    return is_sharp ? FilletAt(corner, 0).value() : fillet;
  };
  Rounded rounded;
  const auto add = [&](const Edge& edge, std::optional<size_t> corner) {
    AppendShortArcs(edge, rounded.loop);
    rounded.corners.resize(rounded.loop.size(), corner);
  };
  Fillet previous = fillet_at(sides_.size() - 1);
  for (size_t corner = 0; corner < sides_.size(); ++corner) {
    const Fillet fillet = fillet_at(corner);
    const Edge& side = SideBefore(corner);
    const double left = side.PathLength() - previous.after - fillet.before;
    if (left > kToleranceMm) {
      const double sweep = side.sweep * (left / side.PathLength());
      add({previous.arc.to, fillet.arc.from, side.centre, side.radius, sweep}, std::nullopt);
    }
    if (fillet.arc.IsArc()) add(fillet.arc, corner);
    previous = fillet;
  }

  // Starts are copied from ends, so that the loop closes exactly even where something was left out.
  Point end = rounded.loop.back().to;
  for (size_t i = 0; i < rounded.loop.size(); ++i) {
    Edge& edge = rounded.loop[i];
    edge.from = std::exchange(end, edge.to);
    if (!rounded.corners[i]) edge = ThroughItsEnds(edge);
  }
  GiveThreeEdges(rounded);
  return rounded;
}

}  // namespace mechc
