#include "core/analysis/element.h"

#include <algorithm>

namespace mechc::analysis {
namespace {

// A node's three area coordinates are these whole numbers over kOrder.
using Steps = std::array<int, 3>;

constexpr std::array<Steps, kNodes> kNodeSteps = [] {
  std::array<Steps, kNodes> nodes{};
  for (int node = 0; node < kRimNodes; ++node) {
    nodes[node][node / kOrder] = kOrder - node % kOrder;
    nodes[node][(node / kOrder + 1) % 3] = node % kOrder;
  }
  nodes.back() = {1, 1, 1};
  return nodes;
}();

// This is Dunavant's rule. Its weights add up to the unit triangle's area.
struct GaussRule {
  GaussRule() {
    AddTurns(0.116786275726379, 0.249286745170910, 0.249286745170910);
    AddTurns(0.050844906370207, 0.063089014491502, 0.063089014491502);
    AddTurns(0.082851075618374, 0.053145049844817, 0.310352451033784);
    AddTurns(0.082851075618374, 0.310352451033784, 0.053145049844817);
  }

  void AddTurns(double weight, double a, double b) {
    for (const Point point : {Point{a, b}, Point{b, 1 - a - b}, Point{1 - a - b, a}}) {
      points[count] = point;
      weights[count++] = weight / 2;
    }
  }

  std::array<Point, kGaussPoints> points;
  Scalars<kGaussPoints> weights;
  int count = 0;
};

const GaussRule& Rule() {
  static const GaussRule rule;
  return rule;
}

const Basis<kGaussPoints>& GaussBasis() {
  static const Basis<kGaussPoints> basis(Rule().points);
  return basis;
}

// The stiffness of any straight element is a sum of these, which pair the two derivatives.
const std::array<NodeMatrix, 3>& UnitStiffnesses() {
  static const auto matrices = [] {
    const auto paired = [](const auto& first, const auto& second) -> NodeMatrix {
      return first.transpose().lazyProduct((Rule().weights.matrix().asDiagonal() * second).eval());
    };
    const auto& [at, values, by_u, by_v] = GaussBasis();
    return std::array<NodeMatrix, 3>{paired(by_u, by_u), paired(by_u, by_v) + paired(by_v, by_u),
                                     paired(by_v, by_v)};
  }();
  return matrices;
}

}  // namespace

Nodes NodesOf(const Mesh& mesh, const Cell& cell) {
  const std::array sides{mesh.Side(cell, 0), mesh.Side(cell, 1), mesh.Side(cell, 2)};
  Nodes nodes{{}, std::ranges::any_of(sides, &Edge::IsArc)};
  for (int node = 0; node < kNodes; ++node) {
    const Steps& steps = kNodeSteps[node];
    Point at = sides[0].from + (sides[1].from - sides[0].from) * (1.0 * steps[1] / kOrder) +
               (sides[2].from - sides[0].from) * (1.0 * steps[2] / kOrder);
    // An arc's offset from its chord is blended smoothly into the triangle.
    for (int side = 0; side < 3; ++side) {
      const Edge& arc = sides[side];
      if (!arc.IsArc()) continue;
      const double start = 1.0 * steps[side] / kOrder;
      const double end = 1.0 * steps[(side + 1) % 3] / kOrder;
      if (start * end == 0) continue;
      const double share = (1 + end - start) / 2;
      const Point offset = arc.PointAt(share) - Edge{arc.from, arc.to}.PointAt(share);
      at = at + offset * (start * end / (share * (1 - share)));
    }
    nodes.x[node] = at.x;
    nodes.y[node] = at.y;
  }
  return nodes;
}

double StrayArea(const Edge& side) {
  // This is the first term of the series.
  const double squared = side.sweep * side.sweep;
  return side.radius * side.PathLength() * squared * squared / 6480;
}

// Each shape function is a product of three of Silvester's polynomials, one in each coordinate.
std::array<NodeValues, 3> ShapeFunctions(Point point) {
  const std::array shares{1 - point.x - point.y, point.x, point.y};
  std::array<std::array<double, kOrder + 1>, 3> value{{{1}, {1}, {1}}};
  std::array<std::array<double, kOrder + 1>, 3> slope{};
  for (int k = 0; k < 3; ++k) {
    for (int i = 1; i <= kOrder; ++i) {
      const double factor = (kOrder * shares[k] - i + 1) / i;
      value[k][i] = value[k][i - 1] * factor;
      slope[k][i] = slope[k][i - 1] * factor + value[k][i - 1] * kOrder / i;
    }
  }
  std::array<NodeValues, 3> shapes;
  for (int node = 0; node < kNodes; ++node) {
    const auto [a, b, c] = kNodeSteps[node];
    const double from_first = slope[0][a] * value[1][b] * value[2][c];
    shapes[0][node] = value[0][a] * value[1][b] * value[2][c];
    shapes[1][node] = value[0][a] * slope[1][b] * value[2][c] - from_first;
    shapes[2][node] = value[0][a] * value[1][b] * slope[2][c] - from_first;
  }
  return shapes;
}

Element::Element(const Nodes& nodes)
    : Samples(GaussBasis(), nodes),
      weights(Rule().weights * jacobian),
      is_curved(nodes.is_curved) {}

NodeValues Element::LoadOf(const Scalars<kGaussPoints>& field) const {
  return basis->values.transpose().lazyProduct((weights * field).matrix().eval());
}

NodeValues Element::LoadOf(const Vectors<kGaussPoints>& field) const {
  return basis->along_u.transpose().lazyProduct((weights * u.Dot(field)).matrix().eval()) +
         basis->along_v.transpose().lazyProduct((weights * v.Dot(field)).matrix().eval());
}

NodeMatrix Element::Stiffness() const {
  if (!is_curved) {
    const auto& [by_uu, by_uv, by_vv] = UnitStiffnesses();
    return jacobian[0] *
           (Dot(u[0], u[0]) * by_uu + Dot(u[0], v[0]) * by_uv + Dot(v[0], v[0]) * by_vv);
  }
  const Scalars<kGaussPoints> roots = weights.sqrt();
  const auto along = [&](const Scalars<kGaussPoints>& by_u, const Scalars<kGaussPoints>& by_v) {
    return basis->along_u.array().colwise() * by_u + basis->along_v.array().colwise() * by_v;
  };
  Eigen::Matrix<double, 2 * kGaussPoints, kNodes> gradients;
  gradients.topRows<kGaussPoints>() = along(roots * u.x, roots * v.x);
  gradients.bottomRows<kGaussPoints>() = along(roots * u.y, roots * v.y);
  NodeMatrix stiffness;
  for (int i = 0; i < kNodes; ++i) {
    for (int j = 0; j <= i; ++j) {
      stiffness(i, j) = stiffness(j, i) = gradients.col(i).dot(gradients.col(j));
    }
  }
  return stiffness;
}

bool IsFolded(const Nodes& nodes) {
  static const Basis<kNodes> at_nodes([] {
    std::array<Point, kNodes> points;
    std::ranges::transform(kNodeSteps, points.begin(), [](const Steps& steps) {
      return Point{1.0 * steps[1] / kOrder, 1.0 * steps[2] / kOrder};
    });
    return points;
  }());
  return !(Samples(at_nodes, nodes).jacobian > 0).all() || !(Element(nodes).jacobian > 0).all();
}

}  // namespace mechc::analysis
