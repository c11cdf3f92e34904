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
  return {PrincipalAxesOf(AboutCentroid(bonded)), PrincipalAxesOf(AboutCentroid(sliding))};
}

Stiffness StiffnessAtCut(const Section& section, double strap_modulus_mpa) {
  if (section.channels.empty()) return {};
  return StiffnessOf(section, /*shell_modulus_mpa=*/0, strap_modulus_mpa);
}

}  // namespace mechc
