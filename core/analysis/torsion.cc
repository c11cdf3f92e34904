#include "core/analysis/torsion.h"

#include <algorithm>
#include <limits>

#include <Eigen/Cholesky>
#include <Eigen/SparseCholesky>

#include "core/analysis/mesher.h"

namespace mechc::analysis {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using NodeValues = Eigen::Matrix<double, 6, 1>;

// Returns the point's displacement per radian of twist.
Vector2d TwistDisplacement(const Vector2d& at) { return {-at.y(), at.x()}; }

// Returns an order of the nodes that keeps the factors sparse. Only the corners are searched. A
// middle node goes just before the earlier of its two ends, which causes no more fill-in.
std::vector<int> EliminationOrder(const Elements& mesh) {
  std::vector<Eigen::Triplet<double>> links;
  for (const Elements::Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      links.emplace_back(triangle.nodes[i], triangle.nodes[i], 1);
      links.emplace_back(triangle.nodes[i], triangle.nodes[(i + 1) % 3], 1);
    }
  }
  Eigen::SparseMatrix<double> graph(mesh.corner_count, mesh.corner_count);
  graph.setFromTriplets(links.begin(), links.end());
  Eigen::AMDOrdering<int>::PermutationType corners;
  Eigen::AMDOrdering<int>()(graph, corners);
  const Eigen::AMDOrdering<int>::PermutationType ranks = corners.inverse();

  std::vector<int> places(mesh.nodes.size(), kNone);
  for (const Elements::Triangle& triangle : mesh.triangles) {
    const auto rank = [&](int corner) { return ranks.indices()[triangle.nodes[corner % 3]]; };
    for (int i = 0; i < 3; ++i) {
      places[triangle.nodes[i]] = 2 * rank(i) + 1;
      places[triangle.nodes[3 + i]] = 2 * std::min(rank(i), rank(i + 1));
    }
  }
  std::vector<int> order;
  for (int node = 0; node < std::ssize(places); ++node) {
    if (places[node] != kNone) order.push_back(node);
  }
  std::ranges::sort(order, {}, [&](int node) { return std::pair(places[node], node); });
  return order;
}

// A field solves Laplace's equation. Each node has an unknown, perhaps shared, or is fixed at zero.
class Field {
 public:
  // Nodes with the same key share an unknown, which takes the place of the last of them in `order`.
  // Nodes whose key is kNone are fixed at zero.
  Field(const Elements& mesh, const std::vector<int>& order, auto key_of)
      : unknowns_(mesh.nodes.size(), kNone) {
    std::vector<int> last_node(mesh.nodes.size() + mesh.loop_count, kNone);
    for (const int node : order) {
      if (key_of(node) != kNone) last_node[key_of(node)] = node;
    }
    int count = 0;
    for (const int node : order) {
      if (key_of(node) != kNone && last_node[key_of(node)] == node) unknowns_[node] = count++;
    }
    for (const int node : order) {
      if (key_of(node) != kNone) unknowns_[node] = unknowns_[last_node[key_of(node)]];
    }
    values_.setZero(count);
    terms_.reserve(21 * mesh.triangles.size());
  }

  void Add(const Elements::Triangle& triangle, const Eigen::Matrix<double, 6, 6>& stiffness,
           const NodeValues& load) {
    for (int i = 0; i < 6; ++i) {
      const int row = unknowns_[triangle.nodes[i]];
      if (row == kNone) continue;
      values_[row] += load[i];
      for (int j = 0; j < 6; ++j) {
        const int column = unknowns_[triangle.nodes[j]];
        if (column >= row) terms_.emplace_back(row, column, stiffness(i, j));
      }
    }
  }

  // A poor solution only widens the gap between the bounds, and a failed one makes it NaN.
  void Solve() {
    if (values_.size() == 0) return;
    Matrix matrix(values_.size(), values_.size());
    matrix.setFromTriplets(terms_.begin(), terms_.end());
    terms_ = decltype(terms_)();
    const Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<Eigen::Index>> factors(
        matrix);
    if (factors.info() == Eigen::Success) {
      values_ = factors.solve(values_).eval();
    } else {
      values_.setConstant(std::numeric_limits<double>::quiet_NaN());
    }
  }

  NodeValues On(const Elements::Triangle& triangle) const {
    return NodeValues::NullaryExpr([&](Eigen::Index i) {
      const int unknown = unknowns_[triangle.nodes[i]];
      return unknown == kNone ? 0 : values_[unknown];
    });
  }

 private:
  using Matrix = Eigen::SparseMatrix<double, Eigen::ColMajor, Eigen::Index>;

  std::vector<int> unknowns_;
  std::vector<Eigen::Triplet<double>> terms_;
  Eigen::VectorXd values_;  // It holds the loads before Solve, and the solution after.
};

void Assemble(const Elements& mesh, Field& warping, Field& prandtl) {
  for (const Elements::Triangle& triangle : mesh.triangles) {
    Eigen::Matrix<double, 6, 6> stiffness = Eigen::Matrix<double, 6, 6>::Zero();
    NodeValues warping_load = NodeValues::Zero();
    NodeValues prandtl_load = NodeValues::Zero();
    for (const Sample& sample : Samples(NodesOf(mesh, triangle))) {
      const Eigen::Matrix<double, 6, 2> weighted = sample.weight * sample.gradients.transpose();
      stiffness += weighted * sample.gradients;
      warping_load -= weighted * TwistDisplacement(sample.at);
      prandtl_load -= weighted * sample.at;
    }
    warping.Add(triangle, stiffness, warping_load);
    prandtl.Add(triangle, stiffness, prandtl_load);
  }
}

// Twisting about another point adds a plane to the warping function. The shear centre is the point
// that removes the best-fitting plane, and the warping constant integrates the square of the rest.
// `products` has the integrals of the products of x, y, 1 and the warping.
void AddWarpingFigures(const Eigen::Matrix4d& products, Torsion& torsion) {
  const Vector3d with_warping = products.topRightCorner<3, 1>();
  const Vector3d plane = products.topLeftCorner<3, 3>().ldlt().solve(with_warping);
  torsion.shear_centre = {-plane.y(), plane.x()};
  torsion.warping_constant = std::max(products(3, 3) - plane.dot(with_warping), 0.0);
}

}  // namespace

Torsion SolveTorsion(const Elements& mesh, std::vector<double>& errors,
                     const Checkpoint& checkpoint) {
  // The warping is defined only up to a constant. The stress function is constant on each loop.
  const std::vector<int> order = EliminationOrder(mesh);
  Field warping(mesh, order, [](int node) { return node == 0 ? kNone : node; });
  Field prandtl(mesh, order, [&](int node) {
    const int loop = mesh.nodes[node].loop;
    if (loop == kNone) return mesh.loop_count + node;
    return loop == 0 ? kNone : loop;
  });
  Assemble(mesh, warping, prandtl);
  for (Field* field : {&warping, &prandtl}) {
    checkpoint();
    field->Solve();
  }
  checkpoint();

  double upper = 0;
  double gap = 0;
  double error = 0;
  Eigen::Matrix4d products = Eigen::Matrix4d::Zero();
  errors.clear();
  for (const Elements::Triangle& triangle : mesh.triangles) {
    const NodeValues warp = warping.On(triangle);
    const NodeValues height = prandtl.On(triangle);
    double own_gap = 0;
    double peak = 0;
    for (const Sample& sample : Samples(NodesOf(mesh, triangle))) {
      const Vector2d stress = sample.gradients * warp + TwistDisplacement(sample.at);
      own_gap +=
          sample.weight * (stress + TwistDisplacement(sample.gradients * height)).squaredNorm();
      upper += sample.weight * stress.squaredNorm();
      peak = std::max(peak, stress.squaredNorm());
      const Eigen::Vector4d factors(sample.at.x(), sample.at.y(), 1, sample.values.dot(warp));
      products += sample.weight * factors * factors.transpose();
    }
    // Material at the boundary adds its area times its squared stress to the constant. That is
    // doubled, since the samples lie further in, where the stress is less.
    errors.push_back(own_gap / 2 + 2 * peak * triangle.stray_area);
    gap += own_gap;
    error += errors.back();
  }

  Torsion torsion{
      upper - gap / 2, error / std::max(upper - gap / 2, 0.0), 0, {}, mesh.triangles.size()};
  AddWarpingFigures(products, torsion);
  return torsion;
}

}  // namespace mechc::analysis
