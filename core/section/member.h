#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/section/section.h"

// A member is a section extruded from z = 0, with straps as long as it is. This file checks its
// length and material, and gives its volume and masses.
namespace mechc {

// These are the fields of a member's request, apart from its section.
struct MemberOptions {
  std::optional<double> length_mm{};
  std::string_view material{};
  std::optional<double> density_g_cm3{};
  std::optional<double> max_segment_mm{};
  std::optional<double> shell_modulus_mpa{};
  std::optional<double> strap_modulus_mpa{};
  std::optional<double> shear_modulus_mpa{};
  std::optional<double> poisson_ratio{};
  const Material* default_material = &kDefaultMaterial;
};

// Returns the options as they apply to a section with this `profile`. For a standard shape or a
// plain profile, the default material is steel, and a modulus for straps is rejected.
MemberOptions OptionsFor(std::string_view profile, MemberOptions options, Rejection& rejection);

// An extrusion is MemberOptions after they are checked and their defaults are filled in.
struct Extrusion {
  double length_mm;
  std::optional<double> max_segment_mm;
  // If the request gave a density, the material has no name and may have no modulus.
  Material material;
  std::optional<double> strap_modulus_mpa;  // It is unset to use the strap's own modulus.
  std::vector<std::string_view> defaulted;  // It may name "length_mm" and "material".
  std::optional<double> shear_modulus_mpa;  // This and the next are as the request gave them.
  std::optional<double> poisson_ratio;
  bool is_keyed = false;  // If this is true, the pieces are glued into each other.
};

// The result is of no use if a fault was added. Call this before BuildSection, so that its faults
// are reported together with those of BuildSection's first step.
Extrusion CheckExtrusion(const MemberOptions& options, Rejection& rejection);

struct Member : Extrusion {
  Section section;

  // Returns the number of equal pieces that the shell is printed in.
  int SegmentCount() const {
    return max_segment_mm
               ? static_cast<int>(std::ceil(length_mm / (*max_segment_mm + kToleranceMm)))
               : 1;
  }
  // Returns whether the shell has cuts that only the straps cross.
  bool HasLooseCuts() const { return SegmentCount() > 1 && !is_keyed; }
  double SegmentLengthMm() const { return length_mm / SegmentCount(); }
  double SegmentVolumeMm3() const { return section.report.shell.area * SegmentLengthMm(); }
  double VolumeMm3() const { return section.report.shell.area * length_mm; }
  double MassG() const { return VolumeMm3() * material.density_g_cm3 / 1000; }

  const Material& StrapMaterial() const { return section.resolved.values.strap->material; }
  double StrapMassG() const {
    return section.report.straps.area * length_mm * StrapMaterial().density_g_cm3 / 1000;
  }
  double StrapModulusMpa() const {
    return strap_modulus_mpa.value_or(StrapMaterial().modulus_mpa.value());
  }
  double StrapShearModulusMpa() const {
    return StrapModulusMpa() / (2 * (1 + StrapMaterial().poisson_ratio.value()));
  }
  std::optional<double> ShearModulusMpa() const {
    const std::optional<double> ratio = poisson_ratio ? poisson_ratio : material.poisson_ratio;
    if (shear_modulus_mpa || !material.modulus_mpa || !ratio) return shear_modulus_mpa;
    return *material.modulus_mpa / (2 * (1 + *ratio));
  }
};

}  // namespace mechc
