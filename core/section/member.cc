#include "core/section/member.h"

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/standard/plain_profiles.h"
#include "core/section/standard/shapes.h"

namespace mechc {
namespace {

// For a value that is rejected, the result is a placeholder that is never used.
std::optional<double> Checked(const Parameter& parameter, std::optional<double> value,
                              Rejection& rejection) {
  if (!value) return parameter.default_value;
  return CheckRange({Scope::kRequest, parameter.name, parameter.unit, *value},
                    {parameter.min, parameter.max}, rejection)
      .value_or(parameter.min);
}

// Returns nothing if the request names no material and no density, or an unknown material.
std::optional<Material> ChooseMaterial(const MemberOptions& options, Rejection& rejection) {
  const bool is_named = !SameName(options.material, "");
  if (options.density_g_cm3) {
    if (is_named) {
      rejection.Add({Scope::kRequest, std::string(kDensityParameter.name), Reason::kConflict,
                     "material and density_g_cm3 are both set; leave one out"});
    }
    return Material{"", Checked(kDensityParameter, options.density_g_cm3, rejection).value(), {}};
  }
  if (!is_named) return std::nullopt;
  if (const Material* material = FindByName(kMaterials, options.material)) return *material;
  const bool is_american = SameName(options.material, "aluminum");
  if (const Material* metal = FindByName(kMetals, is_american ? "aluminium" : options.material)) {
    return *metal;
  }
  std::vector<std::string_view> names = NamesIn(kMaterials);
  for (const Material& metal : kMetals) names.push_back(metal.name);
  rejection.Add(
      UnknownName(Scope::kRequest, "material", Reason::kUnknownMaterial, options.material, names));
  return std::nullopt;
}

}  // namespace

MemberOptions OptionsFor(std::string_view profile, MemberOptions options, Rejection& rejection) {
  if (FindByName(Catalogue(), profile) != nullptr ||
      (FindByName(PlainProfiles(), profile) == nullptr && FindStandardShape(profile) == nullptr)) {
    return options;
  }
  if (options.strap_modulus_mpa) {
    rejection.Add({Scope::kRequest, std::string(kStrapModulusParameter.name),
                   Reason::kUnusedParameter,
                   fmt::format("strap_modulus_mpa is set but {} has no straps; leave it out",
                               Quoted(profile))});
  }
  options.default_material = &kDefaultMetal;
  return options;
}

Extrusion CheckExtrusion(const MemberOptions& options, Rejection& rejection) {
  Extrusion extrusion{};
  extrusion.length_mm = Checked(kLengthParameter, options.length_mm, rejection).value();
  extrusion.max_segment_mm = Checked(kMaxSegmentParameter, options.max_segment_mm, rejection);
  const std::optional<Material> material = ChooseMaterial(options, rejection);
  extrusion.material = material.value_or(*options.default_material);
  if (const auto modulus = Checked(kShellModulusParameter, options.shell_modulus_mpa, rejection)) {
    extrusion.material.modulus_mpa = modulus;
  }
  extrusion.strap_modulus_mpa =
      Checked(kStrapModulusParameter, options.strap_modulus_mpa, rejection);
  extrusion.shear_modulus_mpa =
      Checked(kShearModulusParameter, options.shear_modulus_mpa, rejection);
  extrusion.poisson_ratio = options.poisson_ratio;

  if (!options.length_mm) extrusion.defaulted.push_back(kLengthParameter.name);
  if (!material) extrusion.defaulted.emplace_back("material");
  return extrusion;
}

}  // namespace mechc
