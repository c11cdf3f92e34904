#include "core/analysis/corners.h"

#include <algorithm>

#include "core/geometry/arcs.h"
#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"

namespace mechc::analysis {
namespace {

// In one material, these are the orders of corners that turn by 0.18 and by 32 degrees. At the
// first, stress rises by under 1% as the distance falls from a millimetre to a tenth of a micron.
constexpr double kSharpOrder = 0.999;
constexpr double kStrongOrder = 0.85;

// A spoke is a segment as it leaves a vertex.
struct Spoke {
  Edge edge;
  int left;
  double direction = 0;
};

// Returns the wedges counter-clockwise. If the vertex is on a free edge, they start from it.
std::vector<Wedge> WedgesBetween(std::vector<Spoke> spokes, const std::vector<Region>& regions) {
  // Directions are taken a little way along, so that arcs that leave on one tangent are in order.
  double step = kNoDistance;
  for (const Spoke& spoke : spokes) step = std::min(step, 1e-4 * spoke.edge.PathLength());
  for (auto& [edge, left, direction] : spokes) {
    direction = std::remainder(
        AngleFrom({1, 0}, TangentAt(edge, edge.from)) + step * Curvature(edge), kWholeTurn);
  }
  std::ranges::sort(spokes, {}, &Spoke::direction);
  std::ranges::rotate(spokes, std::ranges::find(spokes, kNone, &Spoke::left));
  std::vector<Wedge> wedges;
  for (size_t i = 0; i < spokes.size(); ++i) {
    if (spokes[i].left == kNone) continue;
    const double turn = spokes[(i + 1) % spokes.size()].direction - spokes[i].direction;
    wedges.push_back({spokes[i].direction, turn < 0 ? turn + kWholeTurn : turn,
                      regions[spokes[i].left].material.shear_modulus_mpa});
  }
  return wedges;
}

// Returns whether a displacement r^lambda f(theta) fits the wedges for some lambda under `order`.
// This is a Sturm-Liouville problem in f, whose eigenvalues are counted by Pruefer's phase. Round a
// vertex inside the material f is periodic, so Hill's discriminant is needed too.
bool HasOrderUnder(double order, const std::vector<Wedge>& wedges, bool is_inside) {
  double phase = 0;
  Point even{1, 0};  // These are f and its slope, for two independent solutions.
  Point odd{0, 1};
  for (size_t i = 0; i < wedges.size(); ++i) {
    const double turn = order * wedges[i].angle;
    const double step = wedges[i].shear_modulus / wedges[(i + 1) % wedges.size()].shear_modulus;
    const auto cross_wedge = [&](Point& f) {
      const Point turned = f * std::cos(turn) + Left(f) * std::sin(turn);
      f = {turned.x, turned.y * step};
      return turn + AngleFrom(turned, f);
    };
    phase += cross_wedge(even);
    cross_wedge(odd);
  }
  return is_inside ? phase > kWholeTurn || even.x + odd.y > 2 : phase > kWholeTurn / 2;
}

// No mesh can follow the stress to where a material that is bonded to another runs out to nothing.
bool HasBondedCusp(const std::vector<Wedge>& wedges) {
  return wedges.size() > 1 && std::ranges::min(wedges, {}, &Wedge::angle).angle < Radians(0.1);
}

double ClearanceOf(int vertex, const Graph& graph, const EdgeTree& tree) {
  const Point at = graph.vertices[vertex];
  double clearance = kNoDistance;
  tree.ForEachNear({at, at}, clearance, [&](const EdgeTree::Item& item) {
    const Segment& segment = graph.segments[item.index];
    const bool ends_here = segment.from == vertex || segment.to == vertex;
    clearance = std::min(
        clearance, ends_here ? Length(item.edge->to - item.edge->from) : Distance(at, *item.edge));
  });
  return clearance;
}

}  // namespace

std::vector<SharpCorner> SharpCornersOf(const Graph& graph, const std::vector<Region>& regions) {
  std::vector<std::vector<Spoke>> spokes(graph.vertices.size());
  for (const Segment& segment : graph.segments) {
    spokes[segment.from].push_back({segment.edge, segment.left});
    spokes[segment.to].push_back({Reversed(segment.edge), segment.right});
  }
  const Loop edges = Mapped(graph.segments, &Segment::edge);
  const EdgeTree tree({&edges, 1});

  std::vector<SharpCorner> corners;
  for (int vertex = 0; vertex < std::ssize(spokes); ++vertex) {
    const std::vector<Wedge> wedges = WedgesBetween(spokes[vertex], regions);
    const bool is_inside = wedges.size() == spokes[vertex].size();
    if (!HasOrderUnder(kSharpOrder, wedges, is_inside) && !HasBondedCusp(wedges)) continue;
    corners.push_back({vertex, wedges, ClearanceOf(vertex, graph, tree),
                       HasOrderUnder(kStrongOrder, wedges, is_inside)});
  }
  return corners;
}

}  // namespace mechc::analysis
