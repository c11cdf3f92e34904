#pragma once

#include <array>

#include <Eigen/Core>

#include "core/geometry/point.h"

// The nodes are the corners, counter-clockwise, then the middles of the sides that start at them. A
// side whose middle node lies on an arc is a parabola.
// The six-node triangular finite element, and its quadrature rule.
namespace mechc::analysis {

using Nodes = Eigen::Matrix<double, 2, 6>;

// A sample holds the shape functions at one point of a quadrature rule.
struct Sample {
  double weight;
  Eigen::Vector2d at;
  Eigen::Matrix<double, 6, 1> values;
  Eigen::Matrix<double, 2, 6> gradients;
};

// Returns the samples of a rule that is exact for polynomials up to the fourth degree.
std::array<Sample, 6> Samples(const Nodes& nodes);

// Returns whether a curved side bulges past another side.
bool IsFolded(const Nodes& nodes);

}  // namespace mechc::analysis
