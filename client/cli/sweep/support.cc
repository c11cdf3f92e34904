#include "client/cli/sweep/support.h"

#include <algorithm>

namespace mechc::cli::sweep {
namespace {

constexpr double kWholeTurn = Radians(360);
constexpr double kQuarterTurn = Radians(90);

// A flatter arc counts as its chord. Its centre is so far away that rounding would add more error
// than this does, which is at most half of this share of the chord's length.
constexpr double kLeastBulge = 1e-8;

double Wrapped(double direction) {
  return direction - kWholeTurn * std::floor(direction / kWholeTurn);
}

double DirectionOf(Point vector) { return Wrapped(std::atan2(vector.y, vector.x)); }

}  // namespace

double Support::Piece::At(double direction) const {
  return Dot(centre, {std::cos(direction), std::sin(direction)}) + radius;
}

void Support::Extend(double end, Point centre, double radius) {
  if (end <= (pieces_.empty() ? 0 : pieces_.back().end)) return;
  if (!pieces_.empty() && pieces_.back().centre == centre && pieces_.back().radius == radius) {
    pieces_.back().end = end;
  } else {
    pieces_.push_back({end, centre, radius});
  }
}

void Support::ForEachRange(const Support& a, const Support& b, const auto& visit) {
  auto of_a = a.pieces_.begin();
  auto of_b = b.pieces_.begin();
  for (double start = 0; start < kWholeTurn;) {
    const double end = std::min(of_a->end, of_b->end);
    visit(start, end, *of_a, *of_b);
    if (of_a->end == end) ++of_a;
    if (of_b->end == end) ++of_b;
    start = end;
  }
}

// The edge's last point is left to the next edge. A concave arc reaches no further than its ends.
Support Support::OfEdge(Point from, Point to, double bulge) {
  Support support;
  if (bulge >= kLeastBulge) {
    const Point centre = (from + to) / 2 + Left(to - from) * ((1 / bulge - bulge) / 4);
    const double radius = Length(from - centre);
    const double start = DirectionOf(from - centre);
    const double end = start + 4 * std::atan(bulge);
    support.Extend(end - kWholeTurn, centre, radius);
    support.Extend(start, from, 0);
    support.Extend(std::min(end, kWholeTurn), centre, radius);
  }
  support.Extend(kWholeTurn, from, 0);
  return support;
}

Support Support::OfEdges(const v1::Loop& loop, int first, int count) {
  if (count > 1) {
    return Max(OfEdges(loop, first, count / 2),
               OfEdges(loop, first + count / 2, count - count / 2));
  }
  const int next = (first + 1) % loop.bulge_size();
  return OfEdge({loop.x_mm(first), loop.y_mm(first)}, {loop.x_mm(next), loop.y_mm(next)},
                loop.bulge(first));
}

Support Support::Of(const v1::Loop& loop) { return OfEdges(loop, 0, loop.bulge_size()); }

Support Support::Max(const Support& a, const Support& b) {
  Support greater;
  greater.pieces_.reserve(a.pieces_.size() + b.pieces_.size() + 2);
  ForEachRange(a, b, [&](double start, double end, const Piece& of_a, const Piece& of_b) {
    const Point apart = of_a.centre - of_b.centre;
    const double larger_by = of_a.radius - of_b.radius;
    const auto take = [&](double until, bool is_a) {
      const Piece& piece = is_a ? of_a : of_b;
      if (until > start) greater.Extend(std::min(until, end), piece.centre, piece.radius);
    };
    if (Length(apart) <= std::abs(larger_by)) return take(end, larger_by >= 0);

    // Neither circle holds the other, so `a` leads over one range of directions about `apart`.
    const double half_lead = std::acos(-larger_by / Length(apart));
    const double lead_start = Wrapped(DirectionOf(apart) - half_lead);
    const double lead_end = lead_start + 2 * half_lead;
    take(lead_end - kWholeTurn, true);
    take(lead_start, false);
    take(lead_end, true);
    take(end, false);
  });
  return greater;
}

double Support::At(double direction) const {
  return std::ranges::lower_bound(pieces_, Wrapped(direction), {}, &Piece::end)->At(direction);
}

Support Support::QuarterTurned() const {
  Support turned;
  for (const double shift : {kQuarterTurn - kWholeTurn, kQuarterTurn}) {
    for (const Piece& piece : pieces_) {
      turned.Extend(std::min(piece.end + shift, kWholeTurn), Left(piece.centre), piece.radius);
    }
  }
  return turned;
}

Support Support::Scaled(double factor) const {
  Support scaled;
  for (const Piece& piece : pieces_) {
    scaled.Extend(piece.end, piece.centre * factor, piece.radius * factor);
  }
  return scaled;
}

Support Support::Width() const {
  Support width;
  ForEachRange(*this, QuarterTurned().QuarterTurned(),
               [&](double /*start*/, double end, const Piece& ahead, const Piece& behind) {
                 width.Extend(end, ahead.centre + behind.centre, ahead.radius + behind.radius);
               });
  return width;
}

// A sinusoid is least at an end of its range, or in the direction away from its centre.
std::vector<double> Support::CandidatesForLeast() const {
  std::vector<double> directions;
  double start = 0;
  for (const Piece& piece : pieces_) {
    const double trough = DirectionOf(-piece.centre);
    if (trough > start && trough < piece.end) directions.push_back(trough);
    directions.push_back(piece.end);
    start = piece.end;
  }
  return directions;
}

}  // namespace mechc::cli::sweep
