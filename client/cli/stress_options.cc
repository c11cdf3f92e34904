#include "client/cli/stress_options.h"

#include <array>

#include <CLI/CLI.hpp>

#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {
namespace {

struct StressOption {
  const char* flag;
  const char* field;
  const char* value;
  const char* description;
  double (*parse)(const std::string& name, const std::string& text);  // It is null for a word.
  bool is_for_members = false;
};

double ParseForce(const std::string& name, const std::string& text) {
  return ParseInUnit(name, text, "n");
}

constexpr auto kStressOptions = std::to_array<StressOption>({
    {"--axial", "axial_n", "FORCE", "Tension, such as 500 or 20kN. A load adds the stresses",
     ParseForce},
    {"--shear-x", "shear_x_n", "FORCE", "The shear force along x", ParseForce},
    {"--shear-y", "shear_y_n", "FORCE", "The shear force along y", ParseForce},
    {"--moment-x", "moment_x_n_mm", "MOMENT", "A moment that stretches +y, such as 5e6 or 5kNm",
     ParseMoment},
    {"--moment-y", "moment_y_n_mm", "MOMENT", "A moment that stretches -x", ParseMoment},
    {"--torque", "torque_n_mm", "MOMENT", "A counter-clockwise torque", ParseMoment},
    {"--corner-distance", "corner_distance_mm", "LENGTH",
     "How far from a sharp inside corner the shear stress is left out", ParseQuantity},
    {"--poisson", "poisson_ratio", "RATIO", "Poisson's ratio, for shear; 0 if unset",
     ParseBareNumber},
    {"--shear-modulus", "shear_modulus_mpa", "MODULUS", "shear_modulus_mpa, for GJ", ParseQuantity,
     true},
    {"--straps", "straps", "HOW", "Whether the straps are sliding or bonded under the loads",
     nullptr, true},
});

void ApplyStressOptions(const StressOptions& options, auto& request) {
  for (const StressOption& option : kStressOptions) {
    const auto typed = options.find(option.field);
    if (typed == options.end() || !typed->second) continue;
    google::protobuf::Message* owner = &request;
    if (v1::Loads::descriptor()->FindFieldByName(option.field)) owner = request.mutable_loads();
    const auto* field = owner->GetDescriptor()->FindFieldByName(option.field);
    if (option.parse == nullptr) {
      owner->GetReflection()->SetString(owner, field, *typed->second);
    } else {
      owner->GetReflection()->SetDouble(owner, field, option.parse(option.field, *typed->second));
    }
  }
}

}  // namespace

void AddStressOptions(CLI::App& command, bool is_member, StressOptions& options) {
  for (const StressOption& option : kStressOptions) {
    if (option.is_for_members && !is_member) continue;
    command.add_option(option.flag, options[option.field], option.description)
        ->type_name(option.value);
  }
}

std::optional<std::string> StressFieldNamed(const std::string& name, bool is_member) {
  for (const StressOption& option : kStressOptions) {
    if (!SameName(name, option.flag) && !SameName(name, option.field)) continue;
    if (option.is_for_members && !is_member) throw WrongUsage(name + " is for mechc member");
    return option.field;
  }
  return std::nullopt;
}

void Apply(const StressOptions& options, v1::BuildSectionRequest& request) {
  ApplyStressOptions(options, request);
}

void Apply(const StressOptions& options, v1::BuildMemberRequest& request) {
  ApplyStressOptions(options, request);
}

}  // namespace mechc::cli
