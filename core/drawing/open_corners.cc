#include "core/drawing/open_corners.h"

#include <algorithm>
#include <set>

namespace mechc::drawing {
namespace {

// Line n has the ends 2n and 2n + 1. This returns the line as it runs toward one of them.
Edge TowardEnd(const Loop& lines, size_t end) {
  const Edge& line = lines[end / 2];
  return end % 2 == 1 ? line : Edge{line.to, line.from};
}

struct Partner {
  size_t end;
  Point corner;
};

bool AreInLine(const Edge& one, const Edge& other) {
  const Point way = Unit(one.to - one.from);
  return std::abs(Cross(way, other.from - one.to)) < kGapMm &&
         std::abs(Cross(way, other.to - one.to)) < kGapMm;
}

// Returns where two lines would be joined, if they seem to be heading there. That is halfway
// between them if one carries on from the other.
std::optional<Point> CornerAhead(const Edge& one, const Edge& other) {
  const Point gap = other.to - one.to;
  if (Length(gap) > std::max(one.PathLength(), other.PathLength())) return std::nullopt;
  const Point way = Unit(one.to - one.from);
  const Point other_way = Unit(other.to - other.from);
  if (AreInLine(one, other)) {
    const bool is_facing = Dot(way, other_way) < 0 && Dot(way, gap) > -kGapMm;
    return is_facing ? std::optional(one.to + gap / 2) : std::nullopt;
  }

  // The corner may lie this far past an end, as a share of the two lines' lengths. It may also lie
  // this far back along a line, as a share of that line's.
  constexpr double kMostShortfall = 1;
  constexpr double kMostOvershoot = 1.0 / 3;
  const double turn = Cross(way, other_way);
  if (turn == 0) return std::nullopt;
  const double shortfall = Cross(gap, other_way) / turn;
  const double other_shortfall = Cross(gap, way) / turn;
  const double reach = kMostShortfall * (one.PathLength() + other.PathLength());
  const bool is_near = std::max(shortfall, other_shortfall) < reach &&
                       -shortfall < kMostOvershoot * one.PathLength() &&
                       -other_shortfall < kMostOvershoot * other.PathLength();
  return is_near ? std::optional(one.to + way * shortfall) : std::nullopt;
}

// Returns the marks that are nearest to a point, nearest first. Only a few are taken, so that the
// time stays linear among crowded lines.
std::vector<size_t> NearestMarks(const EdgeTree& marks, Point point) {
  constexpr size_t kMostMarks = 8;
  std::set<std::pair<double, size_t>> nearest;
  double reach = kNoDistance;
  marks.ForEachNear({point, point}, reach, [&](const EdgeTree::Item& mark) {
    nearest.emplace(Length(mark.edge->from - point), mark.index);
    if (nearest.size() > kMostMarks) nearest.erase(std::prev(nearest.end()));
    // Without the margin, every mark of a heap at one place would be visited.
    if (nearest.size() == kMostMarks) reach = std::max(0.0, nearest.rbegin()->first - kGapMm);
  });
  return Mapped(std::vector(nearest.begin(), nearest.end()), &std::pair<double, size_t>::second);
}

// Returns the nearest end with which this one makes a corner. A line that is only cut in two, where
// another ends on it, carries on.
std::optional<Partner> PartnerOf(size_t end, const Loop& lines, const EdgeTree& marks) {
  const Edge own = TowardEnd(lines, end);
  std::optional<Partner> nearest;
  for (const size_t each : NearestMarks(marks, own.to)) {
    const Edge other = TowardEnd(lines, each);
    const auto corner = each / 2 == end / 2 ? std::nullopt : CornerAhead(own, other);
    const bool carries_on = Length(other.to - own.to) < kGapMm && AreInLine(own, other);
    if (corner && (!nearest || carries_on)) nearest = Partner{each, *corner};
  }
  return nearest;
}

std::vector<std::optional<Partner>> PartnersAmong(const Loop& lines, const Effort& effort) {
  // Each end has a very short edge, so that a tree can find it.
  Loop marks;
  for (size_t end = 0; end < 2 * lines.size(); ++end) {
    const Point at = TowardEnd(lines, end).to;
    marks.push_back({at, at + Point{kNothingMm, 0}});
  }
  const EdgeTree tree({&marks, 1});
  std::vector<std::optional<Partner>> partners(marks.size());
  for (size_t end = 0; end < marks.size(); ++end) {
    effort.checkpoint()();
    partners[end] = PartnerOf(end, lines, tree);
  }
  return partners;
}

bool MeetsAnOutline(const Polygon& corners, const EdgeTree& outlines, Effort& effort) {
  return std::ranges::any_of(SharpLoop(corners), [&](const Edge& side) {
    const auto meets = [&](const EdgeTree::Item& item) {
      effort.Spend();
      return Distance(side, *item.edge) < kGapMm;
    };
    return side.from != side.to && outlines.FindNear(side, kGapMm, meets).has_value();
  });
}

}  // namespace

std::optional<OpenPolygon> OpenPolygonAmong(const Loop& lines, const EdgeTree& outlines,
                                            Effort& effort) {
  const std::vector<std::optional<Partner>> partners = PartnersAmong(lines, effort);
  const auto mutual_partner = [&](size_t end) -> std::optional<Partner> {
    const std::optional<Partner>& partner = partners[end];
    if (!partner) return std::nullopt;
    const std::optional<Partner>& back = partners[partner->end];
    return back && back->end == end ? partner : std::nullopt;
  };

  std::vector<bool> is_walked(lines.size());
  for (size_t first = 0; first < lines.size(); ++first) {
    Polygon corners;
    OpenPolygon found{};
    size_t end = 2 * first;
    while (!is_walked[end / 2]) {
      is_walked[end / 2] = true;
      const std::optional<Partner> next = mutual_partner(end);
      if (!next) break;
      corners.push_back(next->corner);
      const Point from = TowardEnd(lines, end).to;
      const Point to = TowardEnd(lines, next->end).to;
      if (Length(to - from) >= Length(found.to - found.from)) found = {0, from, to, end / 2};
      end = next->end ^ 1;  // The walk goes on from the far end of the partner's line.
    }
    found.side_count = corners.size();
    const bool is_closed = end == 2 * first && corners.size() > 2;
    if (is_closed && !MeetsAnOutline(corners, outlines, effort)) return found;
  }
  return std::nullopt;
}

}  // namespace mechc::drawing
