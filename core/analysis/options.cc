#include "core/analysis/options.h"

#include <array>

#include "core/rejection/limits.h"
#include "core/rejection/names.h"

namespace mechc {
namespace {

constexpr Range kForceRange{-1e12, 1e12};
constexpr Range kMomentRange{-1e15, 1e15};
constexpr Range kCornerDistanceRange{0.0001, 100000};
constexpr Range kPoissonRange{0, 0.5};

void Conflict(std::string field, std::string_view why, Rejection& rejection) {
  std::string message = field + " is set but " + std::string(why);
  rejection.Add({Scope::kRequest, std::move(field), Reason::kConflict, std::move(message)});
}

void CheckLoads(const Loads& loads, Rejection& rejection) {
  const auto check = [&](std::string_view name, std::string_view unit, double value, Range range) {
    CheckRange({Scope::kRequest, name, unit, value}, range, rejection);
  };
  check("loads.axial_n", "N", loads.axial, kForceRange);
  check("loads.shear_x_n", "N", loads.shear.x, kForceRange);
  check("loads.shear_y_n", "N", loads.shear.y, kForceRange);
  check("loads.moment_x_n_mm", "N mm", loads.moment.x, kMomentRange);
  check("loads.moment_y_n_mm", "N mm", loads.moment.y, kMomentRange);
  check("loads.torque_n_mm", "N mm", loads.torque, kMomentRange);
  if (loads.corner_distance) {
    check("loads.corner_distance_mm", "mm", *loads.corner_distance, kCornerDistanceRange);
  }
}

}  // namespace

bool AnalysisOptions::HasBondedStraps() const { return SameName(straps, "bonded"); }

void CheckAnalysisOptions(const AnalysisOptions& options, bool is_for_member,
                          Rejection& rejection) {
  if (options.loads) CheckLoads(*options.loads, rejection);
  if (options.poisson_ratio &&
      CheckRange({Scope::kRequest, "poisson_ratio", "", *options.poisson_ratio}, kPoissonRange,
                 rejection) &&
      !is_for_member && !options.AsksForAnalysis()) {
    Conflict("poisson_ratio", "nothing uses it; set analyze or loads", rejection);
  }
  if (SameName(options.straps, "")) return;
  if (!options.HasBondedStraps() && !SameName(options.straps, "sliding")) {
    rejection.Add(UnknownName(Scope::kRequest, "straps", Reason::kBadValue, options.straps,
                              {"sliding", "bonded"}));
  } else if (!options.loads) {
    Conflict("straps", "there are no loads to share; the stiffness is given both ways", rejection);
  }
}

void CheckAnalysisOf(const Section& section, const AnalysisOptions& options, Rejection& rejection) {
  if (options.poisson_ratio && !section.regions.empty()) {
    Conflict("poisson_ratio", "each material of a composite has its own", rejection);
  }
  if (options.loads && options.loads->HasShearForce() && section.report.parts > 1) {
    Conflict(options.loads->shear.x != 0 ? "loads.shear_x_n" : "loads.shear_y_n",
             "shear must pass between the section's bodies, and nothing joins them", rejection);
  }
}

void CheckAnalysisOf(const Member& member, const AnalysisOptions& options, Rejection& rejection) {
  CheckAnalysisOf(member.section, options, rejection);
  const bool has_straps = !member.section.channels.empty();
  const auto require = [&](bool is_known, const Parameter& parameter, std::string_view purpose) {
    if (is_known) return;
    const std::string name(parameter.name);
    rejection.Add(
        {Scope::kRequest, name, Reason::kMissing,
         name + " is needed " + std::string(purpose) + ", since the shell has no named material"});
  };
  if (!member.section.regions.empty()) {
    if (member.shear_modulus_mpa) {
      Conflict("shear_modulus_mpa", "each material of a composite has its own", rejection);
    }
  } else if (options.loads && has_straps) {
    require(member.material.modulus_mpa.has_value(), kShellModulusParameter,
            "to share the loads with the straps");
    require(member.ShearModulusMpa() || member.poisson_ratio, kShearModulusParameter,
            "to share the loads with the straps");
  } else if (member.shear_modulus_mpa || (member.poisson_ratio && !options.AsksForAnalysis())) {
    require(member.material.modulus_mpa.has_value(), kShellModulusParameter, "for the stiffness");
  }
  if (!SameName(options.straps, "") && !has_straps) {
    Conflict("straps", "the section has no straps", rejection);
  }
  if (options.loads && member.HasLooseCuts()) {
    Conflict("loads",
             "the member is in pieces, and stress at a cut is not computed; leave out "
             "max_segment_mm for the stress between cuts",
             rejection);
  }
}

}  // namespace mechc
