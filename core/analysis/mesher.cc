#include "core/analysis/mesher.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/analysis/element.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/triangulation.h"

namespace mechc::analysis {
namespace {

constexpr double kWidestSweep = Radians(46);

// Returns the area between an arc and its parabola, from the first term of its series.
double StrayArea(const Edge& arc) {
  return arc.radius * arc.radius * std::pow(std::abs(arc.sweep), 5) / 960;
}

// Returns a part of the edge, as a line if it is tiny. An arc's end may be kNothingMm off its
// circle, so halving a tiny arc might never make it smooth.
Edge Piece(const Edge& edge, double start, double end) {
  const Edge piece = edge.Between(start, end);
  return piece.PathLength() < 10 * kNothingMm ? Edge{piece.from, piece.to} : piece;
}

// A side of a triangle is identified by its two end nodes, the lower number first.
struct Side {
  std::pair<uint32_t, uint32_t> ends;
  uint32_t triangle;
  int place;
};

std::vector<Side> SortedSides(const std::vector<Triangle>& triangles) {
  std::vector<Side> sides;
  sides.reserve(3 * triangles.size());
  for (uint32_t i = 0; i < triangles.size(); ++i) {
    for (int place = 0; place < 3; ++place) {
      sides.push_back({std::minmax(triangles[i][place], triangles[i][(place + 1) % 3]), i, place});
    }
  }
  std::ranges::sort(sides, {}, &Side::ends);
  return sides;
}

std::vector<bool> FoldingArcs(const Elements& mesh, size_t edge_count) {
  std::vector<bool> marks(edge_count);
  for (const Elements::Triangle& triangle : mesh.triangles) {
    if (triangle.stray_area == 0 || !IsFolded(NodesOf(mesh, triangle))) continue;
    for (const int edge : triangle.edges) {
      if (edge != kNone) marks[edge] = true;
    }
  }
  return marks;
}

Point Corner(const Elements& mesh, size_t triangle, int corner) {
  return mesh.nodes[mesh.triangles[triangle].nodes[corner % 3]].at;
}

Point Circumcentre(const Elements& mesh, size_t triangle) {
  const Point origin = Corner(mesh, triangle, 0);
  const Point a = Corner(mesh, triangle, 1) - origin;
  const Point b = Corner(mesh, triangle, 2) - origin;
  return origin + Left(a * Dot(b, b) - b * Dot(a, a)) / (2 * Cross(a, b));
}

// Marks the cavity of this triangle's circumcentre: the triangles that a point there would replace.
// Returns the boundary edges that the point encroaches on: those that it lies beyond, or sees at
// more than a right angle. Such an edge may lie past triangles that another point has marked.
std::vector<int> MarkCavity(const Elements& mesh, size_t start,
                            std::vector<std::optional<size_t>>& cavity_of) {
  const Point point = Circumcentre(mesh, start);
  std::vector<int> encroached;
  cavity_of[start] = start;
  for (std::vector to_visit{start}; !to_visit.empty();) {
    const size_t triangle = to_visit.back();
    to_visit.pop_back();
    for (int side = 0; side < 3; ++side) {
      const Point from = Corner(mesh, triangle, side) - point;
      const Point to = Corner(mesh, triangle, side + 1) - point;
      const int next = mesh.triangles[triangle].neighbours[side];
      if (next == kNone) {
        if (Cross(from, to) <= 0 || Dot(from, to) < 0)
          encroached.push_back(mesh.triangles[triangle].edges[side]);
      } else if (const Point centre = Circumcentre(mesh, next) - point;
                 cavity_of[next] != start && Length(centre) < Length(centre - from)) {
        cavity_of[next] = start;
        to_visit.push_back(next);
      }
    }
  }
  return encroached;
}

}  // namespace

Nodes NodesOf(const Elements& mesh, const Elements::Triangle& triangle) {
  Nodes nodes;
  for (int i = 0; i < 6; ++i) {
    const Point at = mesh.nodes[triangle.nodes[i]].at;
    nodes.col(i) << at.x, at.y;
  }
  return nodes;
}

Mesher::Mesher(std::vector<Loop> loops, size_t most_elements)
    : loops_(std::move(loops)), most_elements_(most_elements) {
  for (Loop& loop : loops_) {
    for (const Edge& edge : std::exchange(loop, {})) {
      const int count =
          std::max(1, static_cast<int>(std::ceil(std::abs(edge.sweep) / kWidestSweep)));
      for (int i = 0; i < count; ++i)
        loop.push_back(Piece(edge, 1.0 * i / count, (i + 1.0) / count));
    }
  }
}

size_t Mesher::EdgeCount() const {
  return std::transform_reduce(loops_.begin(), loops_.end(), size_t{0}, std::plus{},
                               [](const Loop& loop) { return loop.size(); });
}

bool Mesher::Halve(const std::vector<bool>& marks) {
  if (std::ranges::count(marks, true) == 0) return false;
  auto mark = marks.begin();
  for (Loop& loop : loops_) {
    for (const Edge& edge : std::exchange(loop, {})) {
      if (*mark++) {
        loop.insert(loop.end(), {Piece(edge, 0, 0.5), Piece(edge, 0.5, 1)});
      } else {
        loop.push_back(edge);
      }
    }
  }
  return true;
}

// Marks each arc that has a corner between it and its chord. If none has, no chords cross.
std::vector<bool> Mesher::ArcsThatHideAPoint(const Checkpoint& checkpoint) const {
  const EdgeTree tree(loops_);
  std::vector<bool> marks;
  for (const Loop& loop : loops_) {
    for (const Edge& arc : loop) {
      marks.push_back(false);
      if (!arc.IsArc()) continue;
      checkpoint();
      // The point is moved slightly toward the arc, so that a point on the chord counts too.
      const Point deeper = Left(Unit(arc.to - arc.from)) * std::copysign(kToleranceMm, -arc.sweep);
      tree.ForEachNear(arc, kToleranceMm, [&](const EdgeTree::Item& item) {
        const Point point = item.edge->from;
        if (point != arc.from && point != arc.to && IsUnderArc(arc, point + deeper))
          marks.back() = true;
      });
    }
  }
  return marks;
}

Elements Mesher::Triangulated() const {
  Elements mesh{{}, {}, static_cast<int>(loops_.size())};
  std::vector<Polygon> polygons;
  std::vector<const Edge*> edges;  // Each edge has the number of the node that it starts at.
  for (const Loop& loop : loops_) {
    Polygon& polygon = polygons.emplace_back();
    for (const Edge& edge : loop) {
      polygon.push_back(edge.from);
      edges.push_back(&edge);
      mesh.nodes.push_back({edge.from, static_cast<int>(polygons.size() - 1)});
    }
  }
  for (const Point point : inner_) mesh.nodes.push_back({point});
  mesh.corner_count = static_cast<int>(mesh.nodes.size());

  const std::vector<Triangle> triangles = Triangulate(polygons, inner_);
  for (const Triangle& corners : triangles) {
    mesh.triangles.push_back({{}, {kNone, kNone, kNone}, {kNone, kNone, kNone}, 0});
    std::ranges::copy(corners, mesh.triangles.back().nodes.begin());
  }

  const std::vector<Side> sides = SortedSides(triangles);
  for (size_t i = 0; i < sides.size(); ++i) {
    const Side& side = sides[i];
    Elements::Triangle& triangle = mesh.triangles[side.triangle];
    const int middle = triangle.nodes[3 + side.place] = static_cast<int>(mesh.nodes.size());
    if (i + 1 < sides.size() && sides[i + 1].ends == side.ends) {
      const Side& twin = sides[++i];
      mesh.triangles[twin.triangle].nodes[3 + twin.place] = middle;
      mesh.triangles[twin.triangle].neighbours[twin.place] = static_cast<int>(side.triangle);
      triangle.neighbours[side.place] = static_cast<int>(twin.triangle);
      mesh.nodes.push_back(
          {(mesh.nodes[side.ends.first].at + mesh.nodes[side.ends.second].at) / 2});
    } else {
      const int edge = triangle.edges[side.place] = triangle.nodes[side.place];
      triangle.stray_area += StrayArea(*edges[edge]);
      mesh.nodes.push_back({edges[edge]->PointAt(0.5), mesh.nodes[edge].loop});
    }
  }
  return mesh;
}

std::optional<Elements> Mesher::Mesh(const Checkpoint& checkpoint) {
  // Euler's formula bounds the number of triangles.
  while (EdgeCount() + 2 * (inner_.size() + loops_.size()) <= most_elements_) {
    if (Halve(ArcsThatHideAPoint(checkpoint))) continue;
    checkpoint();
    Elements mesh = Triangulated();
    if (!Halve(FoldingArcs(mesh, EdgeCount()))) return mesh;
  }
  return std::nullopt;
}

void Mesher::Refine(const Elements& mesh, const std::vector<size_t>& triangles) {
  std::vector<bool> marks(EdgeCount());
  std::vector<std::optional<size_t>> cavity_of(mesh.triangles.size());
  for (const size_t triangle : triangles) {
    if (cavity_of[triangle]) continue;
    const std::vector<int> encroached = MarkCavity(mesh, triangle, cavity_of);
    for (const int edge : encroached) marks[edge] = true;
    if (encroached.empty()) inner_.push_back(Circumcentre(mesh, triangle));
  }
  Halve(marks);
}

}  // namespace mechc::analysis
