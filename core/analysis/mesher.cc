#include "core/analysis/mesher.h"

#include <algorithm>

#include "core/analysis/element.h"
#include "core/geometry/arcs.h"
#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"

namespace mechc::analysis {
namespace {

constexpr double kWidestSweep = Radians(46);

// A mesh is graded toward a sharp corner by rings of points.
constexpr int kFirstRings = 2;
constexpr size_t kCellsForGradedCorner = 30;
constexpr double kFirstRing = 0.45;  // This is a share of the corner's clearance.
constexpr double kRingRatio = 0.25;
constexpr double kWidestRingSector = Radians(100);
constexpr double kSmallestRingMm = 10 * kNothingMm;

// An ear is a cell with two sides along one smooth curve, so that it has no corner between them.
// Returns a point of its third side, which cuts it in two.
std::optional<Point> PointToCutEar(const Mesh& mesh, const Cell& cell) {
  constexpr double kLeastTurnCosine = 0.95;
  for (int side = 0; side < 3; ++side) {
    if (cell.segments[side] != kNone || std::ranges::count(cell.segments, kNone) != 1) continue;
    const Edge first = mesh.Side(cell, (side + 1) % 3);
    const Edge second = mesh.Side(cell, (side + 2) % 3);
    if (Dot(TangentAt(first, first.to), TangentAt(second, second.from)) < kLeastTurnCosine) break;
    const double share = first.PathLength() / (first.PathLength() + second.PathLength());
    return Edge{first.from, second.to}.PointAt(share);
  }
  return std::nullopt;
}

// Returns whether this side of a cell leaves one of its corners on the same tangent as another
// side.
bool EndsInCusp(const Mesh& mesh, const Cell& cell, int side) {
  return std::ranges::any_of(std::array{side, (side + 2) % 3}, [&](int first) {
    const int second = (first + 1) % 3;
    const Edge in = mesh.Side(cell, first);
    const Edge out = mesh.Side(cell, second);
    return cell.segments[first] != kNone && cell.segments[second] != kNone &&
           Length(TangentAt(in, in.to) + TangentAt(out, out.from)) < 1e-4;
  });
}

// Returns whether an end of the edge, or all of it, lies between the arc and its chord.
bool Hides(const Edge& arc, const Edge& edge) {
  // A point is moved slightly toward the arc, so that a point on the chord counts too.
  const Point deeper = Left(Unit(arc.to - arc.from)) * std::copysign(kToleranceMm, -arc.sweep);
  const auto is_end = [&](Point point) { return point == arc.from || point == arc.to; };
  const auto hides = [&](Point point) { return !is_end(point) && IsUnderArc(arc, point + deeper); };
  return hides(edge.from) || hides(edge.to) || (is_end(edge.from) && is_end(edge.to));
}

Point Circumcentre(const Mesh& mesh, size_t cell) {
  const Point origin = mesh.Corner(mesh.cells[cell], 0);
  const Point a = mesh.Corner(mesh.cells[cell], 1) - origin;
  const Point b = mesh.Corner(mesh.cells[cell], 2) - origin;
  return origin + Left(a * Dot(b, b) - b * Dot(a, a)) / (2 * Cross(a, b));
}

// Marks the cavity of this cell's circumcentre: the cells that a point there would replace. Returns
// the segments that the point encroaches on: those that it lies beyond, or sees at more than a
// right angle. Such a segment may lie past cells that another point has marked.
std::vector<int> MarkCavity(const Mesh& mesh, size_t start,
                            std::vector<std::optional<size_t>>& cavity_of) {
  const Point point = Circumcentre(mesh, start);
  std::vector<int> encroached;
  cavity_of[start] = start;
  for (std::vector to_visit{start}; !to_visit.empty();) {
    const Cell& cell = mesh.cells[to_visit.back()];
    to_visit.pop_back();
    for (int side = 0; side < 3; ++side) {
      const Point from = mesh.Corner(cell, side) - point;
      const Point to = mesh.Corner(cell, side + 1) - point;
      const int next = cell.neighbours[side];
      if (cell.segments[side] != kNone) {
        if (Cross(from, to) <= 0 || Dot(from, to) < 0) encroached.push_back(cell.segments[side]);
      } else if (const Point centre = Circumcentre(mesh, next) - point;
                 cavity_of[next] != start && Length(centre) < Length(centre - from)) {
        cavity_of[next] = start;
        to_visit.push_back(next);
      }
    }
  }
  return encroached;
}

void AddRingInside(const Wedge& wedge, Point centre, double radius, std::vector<Point>& points) {
  const int sectors = static_cast<int>(std::ceil(wedge.angle / kWidestRingSector));
  for (int i = 1; i < sectors; ++i) {
    points.push_back(centre + Direction(Degrees(wedge.start + wedge.angle * i / sectors)) * radius);
  }
}

}  // namespace

Mesher::Mesher(const std::vector<Region>& regions, double thickness)
    : graph_(GraphOf(regions)),
      corners_(SharpCornersOf(graph_, regions)),
      ring_radii_(corners_.size(), kNoDistance) {
  std::vector<double> sizes(graph_.vertices.size(), thickness);
  for (const SharpCorner& corner : corners_) {
    if (corner.is_strong) sizes[corner.vertex] = std::min(thickness, corner.clearance);
  }
  for (size_t i = 0; i < graph_.segments.size(); ++i) {
    const double pieces = std::ceil(std::abs(graph_.segments[i].edge.sweep) / kWidestSweep);
    if (pieces > 1) graph_.Split(i, 1 / pieces);
  }
  // This grading spares solves, but is generous. A very detailed section cannot afford it.
  const std::vector<bool> strong = Mapped(corners_, &SharpCorner::is_strong);
  if (kCellsForGradedCorner * std::ranges::count(strong, true) > kMostCells) return;
  GradeWalls(sizes);
  for (int i = 0; i < kFirstRings; ++i) AddRings(strong);
}

void Mesher::GradeWalls(const std::vector<double>& sizes) {
  constexpr int kEnoughVertices = 16;  // Thousands may be equally near to a long segment.
  constexpr double kGrowth = 1.5;      // A piece may be longer by this many times its distance.
  Loop specks;
  for (size_t i = 0; i < sizes.size(); ++i) specks.push_back(Speck(graph_.vertices[i]));
  const EdgeTree tree({&specks, 1});
  for (size_t i = 0; i < graph_.segments.size() && graph_.segments.size() < kMostCells;) {
    const Edge edge = graph_.segments[i].edge;
    const double length = edge.PathLength();
    double wanted = length / 2;
    double reach = wanted / kGrowth;
    int seen = 0;
    std::optional<Point> foot;
    tree.ForEachNear(edge, reach, [&](const EdgeTree::Item& item) {
      const Point nearest = NearestPoint(edge, item.edge->from);
      const double size = sizes[item.index] + kGrowth * Length(nearest - item.edge->from);
      if (size < wanted) {
        wanted = size;
        foot = nearest;
      }
      reach = foot && ++seen == kEnoughVertices ? 0 : wanted / kGrowth;
    });
    if (!foot) {
      ++i;
      continue;
    }
    // The cut is opposite the vertex, unless that is at an end.
    const double share = std::min(Length(*foot - edge.from) / length, 1.0);
    const double step = wanted / length;
    graph_.Split(i, share < step / 2 ? step : share > 1 - step / 2 ? 1 - step : share);
  }
}

bool Mesher::Halve(const std::vector<bool>& marks) {
  for (size_t i = 0; i < marks.size(); ++i) {
    if (marks[i]) graph_.Split(i, 0.5);
  }
  return graph_.segments.size() > marks.size();
}

bool Mesher::AddRings(const std::vector<bool>& marks) {
  std::vector<double> shortest(graph_.vertices.size(), kNoDistance);
  for (const Segment& segment : graph_.segments) {
    for (const int end : {segment.from, segment.to}) {
      shortest[end] = std::min(shortest[end], segment.edge.PathLength());
    }
  }
  std::vector<double> radius_at(graph_.vertices.size());
  for (size_t i = 0; i < corners_.size(); ++i) {
    const SharpCorner& corner = corners_[i];
    const double radius = std::min(kFirstRing * std::min(corner.clearance, shortest[corner.vertex]),
                                   kRingRatio * ring_radii_[i]);
    if (!marks[i] || radius < kSmallestRingMm) continue;
    radius_at[corner.vertex] = ring_radii_[i] = radius;
    for (const Wedge& wedge : corner.wedges) AddRingInside(wedge, PlaceOf(corner), radius, inner_);
  }

  const size_t count = graph_.segments.size();
  for (size_t i = 0; i < count; ++i) {
    const auto share = [&](double radius) { return radius / graph_.segments[i].edge.PathLength(); };
    const double at_start = radius_at[graph_.segments[i].from];
    const double at_end = radius_at[graph_.segments[i].to];
    if (at_end > 0) graph_.Split(i, 1 - share(at_end));
    if (at_start > 0) graph_.Split(i, share(at_start));
  }
  return graph_.segments.size() > count;
}

bool Mesher::GradeTo(double radius) {
  for (bool has_added = false;; has_added = true) {
    if (!AddRings(Mapped(ring_radii_, [&](double last) { return last > radius; })))
      return has_added;
  }
}

// Marks each arc that has a vertex or a whole segment between it and its chord. If none has, no
// chords cross.
std::vector<bool> Mesher::ArcsThatHideAPoint(const Checkpoint& checkpoint) const {
  // The tree holds the arcs alone, since there are usually few.
  Loop arcs;
  std::vector<size_t> numbers;
  for (size_t i = 0; i < graph_.segments.size(); ++i) {
    if (!graph_.segments[i].edge.IsArc()) continue;
    arcs.push_back(graph_.segments[i].edge);
    numbers.push_back(i);
  }
  std::vector<bool> marks(graph_.segments.size());
  if (arcs.empty()) return marks;
  const EdgeTree tree({&arcs, 1});
  for (size_t i = 0; i < marks.size(); ++i) {
    checkpoint();
    const Edge& edge = graph_.segments[i].edge;
    tree.ForEachNear(edge, kToleranceMm, [&](const EdgeTree::Item& arc) {
      if (numbers[arc.index] != i && Hides(*arc.edge, edge)) marks[numbers[arc.index]] = true;
    });
  }
  return marks;
}

bool Mesher::Unfold(const Mesh& mesh) {
  // A cell in a cusp is folded however small it is, so the last of its arc becomes a chord.
  constexpr double kCuspSweep = 0.01;
  bool has_straightened = false;
  const size_t inner_count = inner_.size();
  std::vector<bool> marks(mesh.segments.size());
  const auto is_arc = [&](int segment) {
    return segment != kNone && mesh.segments[segment].edge.IsArc();
  };
  for (const Cell& cell : mesh.cells) {
    if (std::ranges::none_of(cell.segments, is_arc)) continue;
    if (const std::optional<Point> point = PointToCutEar(mesh, cell)) {
      inner_.push_back(*point);
    } else if (IsFolded(NodesOf(mesh, cell))) {
      for (int side = 0; side < 3; ++side) {
        if (!is_arc(cell.segments[side])) continue;
        Edge& arc = graph_.segments[cell.segments[side]].edge;
        if (std::abs(arc.sweep) < kCuspSweep && EndsInCusp(mesh, cell, side)) {
          arc = {arc.from, arc.to};
          has_straightened = true;
        } else {
          marks[cell.segments[side]] = true;
        }
      }
    }
  }
  return Halve(marks) || has_straightened || inner_.size() > inner_count;
}

std::optional<Mesh> Mesher::Build(const Checkpoint& checkpoint) {
  // There are about this many cells, by Euler's formula.
  while (graph_.segments.size() + 2 * inner_.size() <= kMostCells) {
    if (Halve(ArcsThatHideAPoint(checkpoint))) continue;
    checkpoint();
    Mesh mesh = Triangulated(graph_, inner_);
    if (mesh.cells.size() > kMostCells) break;
    if (!Unfold(mesh)) return mesh;
  }
  return std::nullopt;
}

std::vector<size_t> Mesher::NewCells(const Mesh& mesh) const {
  const size_t first_inner = graph_.vertices.size();
  const auto is_new = [&](size_t vertex) {
    return vertex >= (vertex < first_inner ? old_vertex_count_ : first_inner + old_inner_count_);
  };
  std::vector<size_t> cells;
  for (size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    if (std::ranges::any_of(mesh.cells[cell].corners, is_new)) cells.push_back(cell);
  }
  return cells;
}

void Mesher::Refine(const Mesh& mesh, const std::vector<size_t>& cells) {
  old_vertex_count_ = graph_.vertices.size();
  old_inner_count_ = inner_.size();
  std::vector<int> corner_at(mesh.vertices.size(), kNone);
  for (int i = 0; i < std::ssize(corners_); ++i) {
    const bool has_room =
        kRingRatio * std::min(ring_radii_[i], corners_[i].clearance) >= kSmallestRingMm;
    if (corners_[i].is_strong && has_room) corner_at[corners_[i].vertex] = i;
  }
  std::vector<bool> to_ring(corners_.size());
  std::vector<bool> to_halve(mesh.segments.size());
  std::vector<std::optional<size_t>> cavity_of(mesh.cells.size());
  for (const size_t cell : cells) {
    const int corner = std::ranges::max(
        Mapped(mesh.cells[cell].corners, [&](int vertex) { return corner_at[vertex]; }));
    if (corner != kNone) {
      to_ring[corner] = true;
    } else if (!cavity_of[cell]) {
      const std::vector<int> encroached = MarkCavity(mesh, cell, cavity_of);
      for (const int segment : encroached) to_halve[segment] = true;
      if (encroached.empty()) inner_.push_back(Circumcentre(mesh, cell));
    }
  }
  Halve(to_halve);
  AddRings(to_ring);
}

}  // namespace mechc::analysis
