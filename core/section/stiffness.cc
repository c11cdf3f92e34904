#include "core/section/stiffness.h"

namespace mechc {
namespace {

// Returns the moments of a body about `origin`, times its modulus.
Moments Weighted(const Inertia& body, double modulus, Point origin) {
  const Point at = body.centroid - origin;
  const double area = modulus * body.area;
  return {.area = area,
          .x = area * at.x,
          .y = area * at.y,
          .xx = modulus * body.iyy + area * at.x * at.x,
          .yy = modulus * body.ixx + area * at.y * at.y,
          .xy = modulus * body.ixy + area * at.x * at.y};
}

// Returns the inertia of one strap of the channel, about its own centre.
Inertia OneStrap(const Channel& channel, const Values& values) {
  const double area = values[kStrapWidth] * values[kStrapThickness];
  const Point width = channel.along * values[kStrapWidth];
  const Point thickness = Left(channel.along) * values[kStrapThickness];
  return {.area = area,
          .centroid = {},
          .ixx = area / 12 * (width.y * width.y + thickness.y * thickness.y),
          .iyy = area / 12 * (width.x * width.x + thickness.x * thickness.x),
          .ixy = area / 12 * (width.x * width.y + thickness.x * thickness.y)};
}

// Returns Saint-Venant's series for a rectangle.
double TorsionConstant(double width, double height) {
  const auto [thin, wide] = std::minmax(width, height);
  double series = 0;
  for (int n = 1; n < 40; n += 2) {
    series += std::tanh(n * std::numbers::pi * wide / (2 * thin)) / std::pow(n, 5);
  }
  return std::pow(thin, 3) * (wide / 3 - 64 * thin * series / std::pow(std::numbers::pi, 5));
}

}  // namespace

Stiffness StiffnessOf(const Section& section, double shell_modulus_mpa, double strap_modulus_mpa) {
  const Inertia& shell = section.report.shell;
  const Values& values = section.resolved.values;
  Moments bonded = Weighted(shell, shell_modulus_mpa, shell.centroid);
  Moments sliding = bonded;
  bonded += Weighted(section.report.straps, strap_modulus_mpa, shell.centroid);
  for (const Channel& channel : section.channels) {
    sliding += Weighted(OneStrap(channel, values), strap_modulus_mpa * values[kBundleCount], {});
  }
  Stiffness stiffness{AboutCentroid(bonded, shell.centroid), AboutCentroid(sliding, shell.centroid)};
  stiffness.sliding.area = shell_modulus_mpa * shell.area;
  return stiffness;
}

Stiffness StiffnessAtCut(const Section& section, double strap_modulus_mpa) {
  if (section.channels.empty()) return {};
  return StiffnessOf(section, /*shell_modulus_mpa=*/0, strap_modulus_mpa);
}

TorsionalStiffness TorsionAtCut(const Section& section, double strap_shear_modulus_mpa) {
  if (section.channels.empty()) return {};
  const Values& values = section.resolved.values;
  const double factor = strap_shear_modulus_mpa * section.report.channels;
  const double count = values[kBundleCount];
  return {factor * TorsionConstant(values[kStrapWidth], count * values[kStrapThickness]),
          factor * count * TorsionConstant(values[kStrapWidth], values[kStrapThickness])};
}

}  // namespace mechc
