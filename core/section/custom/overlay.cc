// CGAL is slow to compile, so it stays in this file.

#include "core/section/custom/overlay.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include <CGAL/Arr_circle_segment_traits_2.h>
#include <CGAL/Arr_consolidated_curve_data_traits_2.h>
#include <CGAL/Arr_extended_dcel.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>

namespace mechc::custom {
namespace {

struct Unused {};
struct Traced {
  bool is_done = false;
};

// A piece is an x-monotone part of a side, as CGAL needs: no vertical line meets it twice.
struct Piece {
  const Side* side;
  bool runs_rightward;

  friend bool operator==(Piece, Piece) = default;
};

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Curves = CGAL::Arr_circle_segment_traits_2<Kernel>;
// Each edge knows the pieces that it lies on.
using Traits = CGAL::Arr_consolidated_curve_data_traits_2<Curves, Piece>;
using Arrangement =
    CGAL::Arrangement_2<Traits,
                        CGAL::Arr_extended_dcel<Traits, Unused, Traced, std::optional<Cover>>>;
using Halfedge = Arrangement::Halfedge_handle;

// An arc is given the circle that passes exactly through its ends and has its bulge.
Curves::Curve_2 ExactCurve(const Edge& edge) {
  const Kernel::Point_2 from(edge.from.x, edge.from.y);
  const Kernel::Point_2 to(edge.to.x, edge.to.y);
  if (!edge.IsArc()) return {from, to};
  const double chords_to_centre = 0.5 / std::tan(edge.sweep / 2);
  const Kernel::Point_2 centre =
      CGAL::midpoint(from, to) + (to - from).perpendicular(CGAL::LEFT_TURN) * chords_to_centre;
  const Kernel::Circle_2 circle(centre, CGAL::squared_distance(centre, from),
                                edge.sweep > 0 ? CGAL::COUNTERCLOCKWISE : CGAL::CLOCKWISE);
  return {circle, Curves::Point_2(from.x(), from.y()), Curves::Point_2(to.x(), to.y())};
}

void Insert(const std::vector<Side>& sides, Arrangement& arrangement) {
  std::vector<Traits::X_monotone_curve_2> curves;
  curves.reserve(sides.size());
  const Curves traits;
  std::vector<boost::variant<Curves::Point_2, Curves::X_monotone_curve_2>> parts;
  for (const Side& side : sides) {
    parts.clear();
    traits.make_x_monotone_2_object()(ExactCurve(side.edge), std::back_inserter(parts));
    for (const auto& part : parts) {
      const auto& curve = boost::get<Curves::X_monotone_curve_2>(part);
      curves.emplace_back(curve, Piece{&side, curve.is_directed_right()});
    }
  }
  CGAL::insert(arrangement, curves.begin(), curves.end());
}

bool RunsWith(Piece piece, Halfedge edge) {
  return piece.runs_rightward == (edge->direction() == CGAL::ARR_LEFT_TO_RIGHT);
}

// Gives each face its cover, from the outside in. A halfedge has its face to the left.
void SpreadCover(Arrangement& arrangement) {
  arrangement.unbounded_face()->set_data(Cover{});
  std::vector<Arrangement::Face_handle> to_visit{arrangement.unbounded_face()};
  const auto cross_each = [&](const Arrangement::Ccb_halfedge_circulator first) {
    auto edge = first;
    do {
      const Arrangement::Face_handle beyond = edge->twin()->face();
      if (beyond->data()) continue;
      Cover cover = edge->face()->data().value();
      for (const Piece piece : edge->curve().data()) {
        cover = RunsWith(piece, edge) ? cover - piece.side->gain : cover + piece.side->gain;
      }
      beyond->set_data(cover);
      to_visit.push_back(beyond);
    } while (++edge != first);
  };
  while (!to_visit.empty()) {
    const Arrangement::Face_handle face = to_visit.back();
    to_visit.pop_back();
    std::for_each(face->outer_ccbs_begin(), face->outer_ccbs_end(), cross_each);
    std::for_each(face->inner_ccbs_begin(), face->inner_ccbs_end(), cross_each);
  }
}

bool HasMaterial(Halfedge edge) { return edge->face()->data().value().IsMaterial(); }

// It works from the exact terms, since CGAL's own conversion is good to five digits only.
double ToDouble(const Curves::CoordNT& number) {
  const auto term = [](const Kernel::FT& lazy) {
    return lazy.approx().is_point() ? lazy.approx().inf() : CGAL::to_double(lazy.exact());
  };
  if (!number.is_extended()) return term(number.a0());
  return term(number.a0()) + term(number.a1()) * std::sqrt(term(number.root()));
}

Point SourceOf(Halfedge edge) {
  const Curves::Point_2& at = edge->source()->point();
  return {ToDouble(at.x()), ToDouble(at.y())};
}

Ring Trace(Halfedge edge) {
  Ring ring;
  Point reached = SourceOf(edge);
  while (!std::exchange(edge->data().is_done, true)) {
    const auto& pieces = edge->curve().data();
    const Piece last_drawn = *std::max_element(pieces.begin(), pieces.end(), [](Piece a, Piece b) {
      return a.side->figure < b.side->figure;
    });
    Side& side = ring.emplace_back(*last_drawn.side);
    const Point end = SourceOf(edge->twin());
    side.edge = Stretch(RunsWith(last_drawn, edge) ? side.edge : Reversed(side.edge), reached, end);
    reached = end;
    edge = edge->next();
    while (HasMaterial(edge->twin())) edge = edge->twin()->next();
  }
  return ring;
}

}  // namespace

std::vector<Ring> Overlay(const std::vector<Side>& sides) {
  Arrangement arrangement;
  Insert(sides, arrangement);
  SpreadCover(arrangement);
  std::vector<Ring> rings;
  for (const Halfedge edge : arrangement.halfedge_handles()) {
    if (!edge->data().is_done && HasMaterial(edge) && !HasMaterial(edge->twin())) {
      rings.push_back(Trace(edge));
    }
  }

  // The rings are sorted, because CGAL's order can depend on memory addresses.
  const auto ends = [](const Side& side) { return std::pair(side.edge.from, side.edge.to); };
  for (Ring& ring : rings) std::ranges::rotate(ring, std::ranges::min_element(ring, {}, ends));
  std::ranges::sort(rings, {},
                    [&](const Ring& ring) { return std::pair(ring[0].figure, ends(ring[0])); });
  return rings;
}

std::vector<Border> BordersOf(const std::vector<Side>& sides) {
  Arrangement arrangement;
  Insert(sides, arrangement);
  std::unordered_map<const void*, size_t> patches{{&*arrangement.unbounded_face(), 0}};
  std::unordered_map<const void*, size_t> numbers;
  for (const Halfedge edge : arrangement.halfedge_handles()) {
    numbers.emplace(&*edge, numbers.size());
    patches.emplace(&*edge->face(), patches.size());
  }
  std::vector<Border> borders;
  for (const Halfedge edge : arrangement.halfedge_handles()) {
    std::vector<std::pair<size_t, bool>> under;
    for (const Piece piece : edge->curve().data()) {
      under.emplace_back(piece.side - sides.data(), RunsWith(piece, edge));
    }
    const auto [first, runs_with] = std::ranges::min(under);
    const Edge whole = runs_with ? sides[first].edge : Reversed(sides[first].edge);
    borders.push_back({Stretch(whole, SourceOf(edge), SourceOf(edge->twin())),
                       patches.at(&*edge->face()), numbers.at(&*edge->twin()),
                       numbers.at(&*edge->next()), std::move(under)});
  }
  return borders;
}

}  // namespace mechc::custom
