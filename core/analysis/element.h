#pragma once

#include <array>

#include <Eigen/Core>

#include "core/analysis/mesh.h"

// The cubic triangular finite element. Its nodes run counter-clockwise round the rim from the first
// corner, and the inner one comes last. The nodes of a curved side lie on its arc.
namespace mechc::analysis {

inline constexpr int kOrder = 3;
inline constexpr int kRimNodes = 3 * kOrder;
inline constexpr int kNodes = (kOrder + 1) * (kOrder + 2) / 2;

using NodeValues = Eigen::Matrix<double, kNodes, 1>;
using NodeMatrix = Eigen::Matrix<double, kNodes, kNodes>;

// These hold a number, or a vector in the plane, for each of kCount points.
template <int kCount>
using Scalars = Eigen::Array<double, kCount, 1>;

template <int kCount>
struct Vectors {
  Scalars<kCount> x;
  Scalars<kCount> y;

  Vectors operator+(const Vectors& other) const { return {x + other.x, y + other.y}; }
  Vectors operator-(const Vectors& other) const { return {x - other.x, y - other.y}; }
  Vectors operator*(const auto& factor) const { return {x * factor, y * factor}; }
  Scalars<kCount> Dot(const Vectors& other) const { return x * other.x + y * other.y; }
  Scalars<kCount> Sizes() const { return Dot(*this).sqrt(); }
  Vectors Left() const { return {-y, x}; }
  Point operator[](int i) const { return {x[i], y[i]}; }
};

struct Nodes : Vectors<kNodes> {
  bool is_curved;
};

Nodes NodesOf(const Mesh& mesh, const Cell& cell);

// Returns the area between an arc and the side of an element that follows it.
double StrayArea(const Edge& side);

// These are the shape functions at some points of the unit triangle (0, 0), (1, 0), (0, 1).
template <int kCount>
struct Basis {
  explicit Basis(const std::array<Point, kCount>& points);

  Vectors<kCount> at;
  Eigen::Matrix<double, kCount, kNodes> values;
  Eigen::Matrix<double, kCount, kNodes> along_u;  // These are the derivatives.
  Eigen::Matrix<double, kCount, kNodes> along_v;
};

// Returns the shape functions' values, and their two derivatives, at one point.
std::array<NodeValues, 3> ShapeFunctions(Point point);

template <int kCount>
Basis<kCount>::Basis(const std::array<Point, kCount>& points) {
  for (int i = 0; i < kCount; ++i) {
    const auto [value, by_u, by_v] = ShapeFunctions(points[i]);
    at.x[i] = points[i].x;
    at.y[i] = points[i].y;
    values.row(i) = value;
    along_u.row(i) = by_u;
    along_v.row(i) = by_v;
  }
}

// Samples are the points of a basis in one element. The basis must outlive them.
template <int kCount>
struct Samples {
  Samples(const Basis<kCount>& shapes, const Nodes& nodes) : basis(&shapes) {
    // Each coordinate has its values and its gradient in the unit triangle.
    const auto map = [&](const NodeValues& coordinate, Scalars<kCount>& values) -> Vectors<kCount> {
      if (nodes.is_curved) {
        values = Values(coordinate);
        return UnitGradient(coordinate);
      }
      const Point slope{coordinate[kOrder] - coordinate[0],
                        coordinate[kRimNodes - kOrder] - coordinate[0]};
      values = coordinate[0] + slope.x * shapes.at.x + slope.y * shapes.at.y;
      return {Scalars<kCount>::Constant(slope.x), Scalars<kCount>::Constant(slope.y)};
    };
    const Vectors<kCount> x = map(nodes.x, at.x);
    const Vectors<kCount> y = map(nodes.y, at.y);
    jacobian = x.x * y.y - x.y * y.x;
    const Scalars<kCount> inverse = jacobian.inverse();
    u = {y.y * inverse, -x.y * inverse};
    v = {-y.x * inverse, x.x * inverse};
  }

  Scalars<kCount> Values(const NodeValues& field) const { return basis->values.lazyProduct(field); }

  Vectors<kCount> Gradient(const NodeValues& field) const {
    const Vectors<kCount> unit = UnitGradient(field);
    return u * unit.x + v * unit.y;
  }

  // The first node's value is taken off, so a small element far from the origin stays precise.
  Vectors<kCount> UnitGradient(const NodeValues& field) const {
    const NodeValues rise = field.array() - field[0];
    return {basis->along_u.lazyProduct(rise), basis->along_v.lazyProduct(rise)};
  }

  const Basis<kCount>* basis;
  Vectors<kCount> at;
  Scalars<kCount> jacobian;
  Vectors<kCount> u;  // These are the gradients of the unit triangle's two coordinates.
  Vectors<kCount> v;
};

inline constexpr int kGaussPoints = 12;

// An element is sampled by a rule that is exact for polynomials up to the sixth degree.
struct Element : Samples<kGaussPoints> {
  explicit Element(const Nodes& nodes);

  double Integral(const Scalars<kGaussPoints>& field) const { return (weights * field).sum(); }

  // Each returns an integral for each shape function: of it times a field, of its gradient dotted
  // with a field, and of its gradient dotted with each other's.
  NodeValues LoadOf(const Scalars<kGaussPoints>& field) const;
  NodeValues LoadOf(const Vectors<kGaussPoints>& field) const;
  NodeMatrix Stiffness() const;

  Scalars<kGaussPoints> weights;
  bool is_curved;
};

// Returns whether a curved side bulges past another side.
bool IsFolded(const Nodes& nodes);

}  // namespace mechc::analysis
