#include "core/analysis/mesh.h"

#include <algorithm>
#include <numeric>

#include "core/geometry/arcs.h"
#include "core/geometry/triangulation.h"

namespace mechc::analysis {
namespace {

// Finds the side of a cell that runs from one vertex to another.
class SideFinder {
 public:
  explicit SideFinder(const Mesh& mesh)
      : cells_(mesh.cells), starts_(mesh.vertices.size() + 1), sides_(3 * cells_.size()) {
    for (const Cell& cell : cells_) {
      for (const int vertex : cell.corners) ++starts_[vertex];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
      for (int side = 0; side < 3; ++side) {
        sides_[--starts_[cells_[cell].corners[side]]] = {cell, side};
      }
    }
  }

  // The cell is kNone if there is no such side.
  Branch Find(int from, int to) const {
    for (int i = starts_[from]; i < starts_[from + 1]; ++i) {
      if (cells_[sides_[i].cell].corners[(sides_[i].side + 1) % 3] == to) return sides_[i];
    }
    return {kNone, kNone};
  }

 private:
  const std::vector<Cell>& cells_;
  std::vector<int> starts_;  // The sides that leave a vertex start here in `sides_`.
  std::vector<Branch> sides_;
};

// Gives each cell the region of the segments that it can reach without crossing one.
void SpreadRegions(std::vector<int> to_visit, std::vector<Cell>& cells) {
  while (!to_visit.empty()) {
    const Cell& cell = cells[to_visit.back()];
    to_visit.pop_back();
    for (const int next : cell.neighbours) {
      if (next == kNone || cells[next].region != kNone) continue;
      cells[next].region = cell.region;
      to_visit.push_back(next);
    }
  }
}

}  // namespace

Edge Mesh::Side(const Cell& cell, int side) const {
  if (cell.segments[side] == kNone) return {Corner(cell, side), Corner(cell, side + 1)};
  const Segment& segment = segments[cell.segments[side]];
  return segment.from == cell.corners[side] ? segment.edge : Reversed(segment.edge);
}

Mesh Triangulated(const Graph& graph, const std::vector<Point>& inner) {
  const auto constraints = Mapped(graph.segments, [](const Segment& segment) {
    return Constraint{static_cast<uint32_t>(segment.from), static_cast<uint32_t>(segment.to),
                      segment.right != kNone};
  });
  Mesh mesh{graph.vertices, graph.segments, {}};
  mesh.vertices.insert(mesh.vertices.end(), inner.begin(), inner.end());
  for (const Triangle& corners : Triangulate(graph.vertices, constraints, inner)) {
    std::ranges::copy(corners, mesh.cells.emplace_back().corners.begin());
  }

  const SideFinder sides(mesh);
  for (Cell& cell : mesh.cells) {
    for (int side = 0; side < 3; ++side) {
      cell.neighbours[side] = sides.Find(cell.corners[(side + 1) % 3], cell.corners[side]).cell;
    }
  }
  std::vector<int> beside_segments;
  for (int number = 0; number < std::ssize(mesh.segments); ++number) {
    const auto attach = [&](Branch found, int region) {
      mesh.cells[found.cell].segments[found.side] = number;
      mesh.cells[found.cell].region = region;
      beside_segments.push_back(found.cell);
    };
    const Segment& segment = mesh.segments[number];
    attach(sides.Find(segment.from, segment.to), segment.left);
    if (segment.right != kNone) attach(sides.Find(segment.to, segment.from), segment.right);
  }
  SpreadRegions(std::move(beside_segments), mesh.cells);
  return mesh;
}

std::vector<size_t> WorstFirst(const std::vector<double>& scores, double least) {
  std::vector<size_t> cells;
  for (size_t cell = 0; cell < scores.size(); ++cell) {
    if (scores[cell] > least) cells.push_back(cell);
  }
  std::ranges::sort(cells, {}, [&](size_t cell) { return std::pair(-scores[cell], cell); });
  return cells;
}

std::vector<Branch> SpanningForest(const Mesh& mesh) {
  std::vector<Branch> forest;
  std::vector<bool> is_reached(mesh.cells.size());
  for (int root = 0; root < std::ssize(mesh.cells); ++root) {
    if (is_reached[root]) continue;
    is_reached[root] = true;
    forest.push_back({root, kNone});
    for (size_t i = forest.size() - 1; i < forest.size(); ++i) {
      const int cell = forest[i].cell;
      for (const int next : mesh.cells[cell].neighbours) {
        if (next == kNone || is_reached[next]) continue;
        is_reached[next] = true;
        forest.push_back({next, mesh.cells[next].SideToward(cell)});
      }
    }
  }
  return forest;
}

}  // namespace mechc::analysis
