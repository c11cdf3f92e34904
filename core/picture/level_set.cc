#include "core/picture/level_set.h"

#include <algorithm>
#include <map>

#include "core/geometry/distance.h"

namespace mechc {
namespace {

// These are in mm of paper. Corners that facets share are matched on the fine grid, and paths are
// written on the coarse one.
constexpr double kFineGrid = 1e-4;
constexpr double kCoarseGrid = 0.01;
constexpr double kContourTolerance = 0.03;

Point OnGrid(Point point, double grid) {
  return Point{std::round(point.x / grid), std::round(point.y / grid)} * grid;
}

// A boundary gathers the sides of small areas, and cancels the stretches that two of them share.
class ContourBoundary {
 public:
  // Adds the boundary of the part of a facet that is at or above zero.
  void Add(const std::array<Point, 3>& corners, const std::array<double, 3>& heights) {
    Polygon cuts;
    for (size_t i = 0; i < 3; ++i) {
      size_t a = i;
      size_t b = (i + 1) % 3;
      if (corners[b] < corners[a]) std::swap(a, b);
      if (heights[a] < 0 && heights[b] < 0) continue;
      const Edge side{corners[a], corners[b]};
      const bool is_cut = heights[a] < 0 || heights[b] < 0;
      const double cut = is_cut ? heights[a] / (heights[a] - heights[b]) : 0;
      if (is_cut) cuts.push_back(At(side, cut));
      ends_.emplace_back(side.from, side.to, heights[a] < 0 ? cut : 0);
      ends_.emplace_back(side.from, side.to, heights[b] < 0 ? cut : 1);
    }
    if (!cuts.empty()) Link(cuts[0], cuts[1]);
  }

  std::vector<Polygon> TakePolygons() {
    // Along one side, the stretches that an odd number of facets have lie between pairs of ends.
    std::ranges::sort(ends_);
    for (size_t i = 0; i < ends_.size(); i += 2) {
      const auto [from, to, start] = ends_[i];
      Link(At({from, to}, start), At({from, to}, std::get<double>(ends_[i + 1])));
    }
    std::vector<Polygon> polygons;
    while (!links_.empty()) {
      Polygon& polygon = polygons.emplace_back(1, links_.begin()->first);
      do {
        polygon.push_back(Unlink(polygon.back()));
      } while (polygon.back() != polygon.front());
    }
    return polygons;
  }

 private:
  static Point At(const Edge& side, double share) {
    return share == 1 ? side.to : side.PointAt(share);
  }

  void Link(Point a, Point b) {
    if (a != b) links_.insert({{a, b}, {b, a}});
  }

  // Removes one link of the point, and returns its other end. Each point has an even number.
  Point Unlink(Point from) {
    const Point to = links_.extract(from).mapped();
    const auto [first, last] = links_.equal_range(to);
    links_.erase(std::find_if(first, last, [&](const auto& link) { return link.second == from; }));
    return to;
  }

  std::vector<std::tuple<Point, Point, double>> ends_;  // Each is a side, and a share of it.
  std::multimap<Point, Point> links_;
};

// This is the Douglas-Peucker method. The polygon's last point repeats its first.
Path SimplifiedContour(const Polygon& points) {
  Path path;
  std::vector<size_t> targets{points.size() - 1};
  for (size_t reached = 0; !targets.empty();) {
    const Edge chord{points[reached], points[targets.back()]};
    std::pair<double, size_t> furthest{0, 0};
    for (size_t i = reached + 1; i < targets.back(); ++i) {
      const double off =
          chord.from == chord.to ? Length(points[i] - chord.from) : Distance(points[i], chord);
      furthest = std::max(furthest, {off, i});
    }
    if (furthest.first > kContourTolerance) {
      targets.push_back(furthest.second);
      continue;
    }
    path.push_back({OnGrid(chord.from, kCoarseGrid), OnGrid(chord.to, kCoarseGrid)});
    reached = targets.back();
    targets.pop_back();
  }
  return path;
}

}  // namespace

std::vector<Path> PathsAbove(double level, const std::vector<StressMap::Facet>& facets,
                             const Placement& place) {
  ContourBoundary boundary;
  const auto placed = [&](Point corner) { return OnGrid(place(corner), kFineGrid); };
  for (const auto& [corners, stresses] : facets) {
    boundary.Add({placed(corners[0]), placed(corners[1]), placed(corners[2])},
                 {stresses[0] - level, stresses[1] - level, stresses[2] - level});
  }
  std::vector<Path> paths = Mapped(boundary.TakePolygons(), SimplifiedContour);
  std::erase_if(paths, [](const Path& path) { return path.size() < 3; });
  return paths;
}

}  // namespace mechc
