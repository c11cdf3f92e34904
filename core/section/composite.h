#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry/loop.h"

// A composite is a custom section whose solids have materials. It may be several bodies.
namespace mechc {

struct SolidMaterial {
  std::string name;
  double modulus_mpa;
  double shear_modulus_mpa;
  std::optional<double> density_g_cm3{};
  std::optional<double> yield_mpa{};
};

// A region is all of one material, which lies to the left of its loops. It may be in several
// pieces. Regions never overlap. Where two touch, their edges follow the same line or circle within
// kNothingMm, but need not end at the same points. No two bodies share only a point.
struct Region {
  SolidMaterial material;
  std::vector<Loop> loops;
};

}  // namespace mechc
