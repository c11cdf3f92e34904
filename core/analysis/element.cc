#include "core/analysis/element.h"

#include <algorithm>

#include <Eigen/LU>

namespace mechc::analysis {
namespace {

// Returns the sample at these area coordinates in the triangle (0, 0), (1, 0), (0, 1).
Sample InUnitTriangle(double weight, double a, double b, double c) {
  Sample sample{weight, {b, c}, {}, {}};
  sample.values << a * (2 * a - 1), b * (2 * b - 1), c * (2 * c - 1), 4 * a * b, 4 * b * c,
      4 * c * a;
  sample.gradients.row(0) << 1 - 4 * a, 4 * b - 1, 0, 4 * (a - b), 4 * c, -4 * c;
  sample.gradients.row(1) << 1 - 4 * a, 0, 4 * c - 1, -4 * b, 4 * b, 4 * (a - c);
  return sample;
}

Sample Toward(int corner, double weight, double others) {
  std::array share{others, others, others};
  share[corner] = 1 - 2 * others;
  return InUnitTriangle(weight, share[0], share[1], share[2]);
}

// Returns Dunavant's six-point rule. Its weights add up to the unit triangle's area.
const std::array<Sample, 6>& Rule() {
  static const std::array<Sample, 6> rule = [] {
    std::array<Sample, 6> samples;
    for (int corner = 0; corner < 3; ++corner) {
      samples[corner] = Toward(corner, 0.22338158967801147 / 2, 0.44594849091596489);
      samples[corner + 3] = Toward(corner, 0.10995174365532187 / 2, 0.09157621350977074);
    }
    return samples;
  }();
  return rule;
}

// Positions are taken from the first node, so a small element far from the origin stays precise.
Eigen::Matrix2d Jacobian(const Nodes& nodes, const Sample& unit) {
  return unit.gradients * (nodes.colwise() - nodes.col(0)).transpose();
}

}  // namespace

std::array<Sample, 6> Samples(const Nodes& nodes) {
  std::array<Sample, 6> samples = Rule();
  for (Sample& sample : samples) {
    const Eigen::Matrix2d jacobian = Jacobian(nodes, sample);
    sample.weight *= jacobian.determinant();
    sample.at = nodes * sample.values;
    sample.gradients = jacobian.inverse() * sample.gradients;
  }
  return samples;
}

bool IsFolded(const Nodes& nodes) {
  static const std::array corners{Toward(0, 0, 0), Toward(1, 0, 0), Toward(2, 0, 0)};
  const auto is_inside_out = [&](const Sample& unit) {
    return Jacobian(nodes, unit).determinant() <= 0;
  };
  return std::ranges::any_of(corners, is_inside_out) || std::ranges::any_of(Rule(), is_inside_out);
}

}  // namespace mechc::analysis
