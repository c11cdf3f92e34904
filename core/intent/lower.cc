#include "core/intent/lower.h"

#include "core/intent/kinds/modifiers.h"
#include "core/intent/kinds/solids.h"
#include "core/intent/targets.h"

namespace mechc::part {
namespace {

void CheckSize(const Intent& intent, Rejection& rejection) {
  if (intent.schema_version) {
    CheckRange({Scope::kIntent, "schema_version", "", static_cast<double>(*intent.schema_version)},
               Between(1, 2), rejection);
  }
  CheckCount("name", intent.name.size(), "bytes", Between(0, kMostNameBytes), rejection);
  CheckCount("parameters", intent.parameters.size(), "entries", Between(0, kMostParameters),
             rejection);
  CheckCount("sketches", intent.sketches.size(), "entries", Between(0, kMostSketches), rejection);
  const size_t steps = intent.features.size() + intent.modifiers.size();
  CheckRange({.scope = Scope::kIntent,
              .name = intent.features.size() > kMostSteps ? "features" : "modifiers",
              .unit = "",
              .value = static_cast<double>(steps),
              .subject = "the number of features and modifiers"},
             Between(0, kMostSteps), rejection);
  // The planners send extras alone for what their schema cannot say.
  if (intent.features.empty() && (Trimmed(intent.extras).empty() || steps > 0)) {
    rejection.Add(Fault("features", Reason::kMissing, "is empty, so there is nothing to build"));
  }
}

}  // namespace

std::optional<Plan> MakePlan(const Intent& intent, const Overrides& overrides,
                             std::vector<Violation>& warnings, Rejection& rejection) {
  CheckSize(intent, rejection);
  if (!rejection.empty()) return std::nullopt;
  Variables variables(intent.parameters, overrides, rejection);
  if (!rejection.empty()) return std::nullopt;

  Plan plan;
  plan.name = intent.name;
  plan.description = intent.description;
  plan.variables = variables.all();
  if (!Trimmed(intent.extras).empty()) plan.extras = intent.extras;
  Sketches sketches(intent.sketches, variables, rejection);
  for (const Entry& entry : intent.features) {
    plan.features.push_back(
        ReadFeature(entry, plan.features.size(), sketches, variables, rejection));
  }
  std::vector<std::optional<Modifier>> modifiers;
  modifiers.reserve(intent.modifiers.size());
  for (const Entry& entry : intent.modifiers) {
    modifiers.push_back(ReadModifier(entry, modifiers.size(), variables, rejection));
  }
  PlaceModifiers(intent, std::move(modifiers), plan, rejection);
  // What was at fault may have been a use, and so may anything in the extras.
  if (rejection.empty() && plan.extras.empty()) variables.ReportUnused(warnings);
  sketches.ReadTheRest();
  if (!rejection.empty()) return std::nullopt;
  plan.sketches = sketches.used();
  return plan;
}

}  // namespace mechc::part
