#include "core/section/composite/member_material.h"

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/composite/weighting.h"

namespace mechc {

void TakeMaterialFrom(const Section& section, const MemberOptions& options, Extrusion& extrusion,
                      Rejection& rejection) {
  if (section.regions.empty()) return;
  const auto reject_if = [&](bool is_set, std::string_view name, std::string_view why) {
    if (!is_set) return;
    rejection.Add({Scope::kRequest, std::string(name), Reason::kUnusedParameter,
                   fmt::format("{} is set but a composite {}; leave it out", name, why)});
  };
  constexpr std::string_view kHasItsOwn = "takes it from its solids' materials";
  reject_if(!SameName(options.material, ""), "material", kHasItsOwn);
  reject_if(options.density_g_cm3.has_value(), kDensityParameter.name, kHasItsOwn);
  reject_if(options.shell_modulus_mpa.has_value(), kShellModulusParameter.name, kHasItsOwn);
  reject_if(options.strap_modulus_mpa.has_value(), kStrapModulusParameter.name, "has no straps");
  reject_if(options.max_segment_mm.has_value(), kMaxSegmentParameter.name,
            "is not printed in pieces");
  for (const Region& region : section.regions) {
    if (region.material.density_g_cm3) continue;
    rejection.Add({Scope::kCustom, "materials", Reason::kMissing,
                   fmt::format("materials gives {} no density_g_cm3, which a member's mass needs",
                               Quoted(region.material.name))});
  }
  if (!rejection.empty()) return;
  const double density = MassPerMetreOf(section.regions).value() / section.report.shell.area;
  extrusion.material = {"", density, std::nullopt};
  std::erase(extrusion.defaulted, "material");
}

}  // namespace mechc
