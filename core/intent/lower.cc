#include "core/intent/lower.h"

#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/intent/expectation.h"
#include "core/intent/features.h"
#include "core/intent/kinds/kinds.h"
#include "core/intent/steps.h"

namespace mechc::part {
namespace {

void CheckSize(const Intent& intent, Rejection& rejection) {
  if (intent.schema_version) {
    CheckRange({Scope::kIntent, "schema_version", "", static_cast<double>(*intent.schema_version)},
               Between(1, kSchemaVersion), rejection);
  }
  CheckCount("name", intent.name.size(), "bytes", Between(0, kMostNameBytes), rejection);
  CheckCount("parameters", intent.parameters.size(), "entries", Between(0, kMostParameters),
             rejection);
  CheckCount("sketches", intent.sketches.size(), "entries", Between(0, kMostSketches), rejection);
  CheckCount("steps", intent.steps.size(), "entries", Between(0, kMostSteps), rejection);
  const size_t phased = intent.features.size() + intent.modifiers.size();
  CheckRange({.scope = Scope::kIntent,
              .name = intent.features.size() > kMostSteps ? "features" : "modifiers",
              .unit = "",
              .value = static_cast<double>(phased),
              .subject = "the number of features and modifiers"},
             Between(0, kMostSteps), rejection);
  if (!intent.steps.empty()) {
    if (phased == 0) return;
    rejection.Add(Fault("steps", Reason::kConflict,
                        "excludes features and modifiers; write each of them as a step"));
  } else if (intent.features.empty() && (Trimmed(intent.extras).empty() || phased > 0)) {
    // The planners send extras alone for what their schema cannot say.
    const bool wants_steps = intent.schema_version == kSchemaVersion && phased == 0;
    rejection.Add(Fault(wants_steps ? "steps" : "features", Reason::kMissing,
                        "is empty, so there is nothing to build"));
  }
}

void CheckCopies(const History& history, Rejection& rejection) try {
  TasksOf(history);
} catch (const TooManyCopies& excess) {
  rejection.Add(excess.InWords(
      fmt::format("to keep all patterns within {} copies, or {} unless the part is flat",
                  kMostCopies, kMostKernelCopies)));
}

}  // namespace

std::optional<History> Lower(const Intent& intent, const Overrides& overrides,
                             std::vector<Violation>& warnings, Rejection& rejection,
                             const Inputs& inputs) {
  CheckSize(intent, rejection);
  if (!rejection.empty()) return std::nullopt;
  Variables variables(intent.parameters, overrides, rejection);
  if (!rejection.empty()) return std::nullopt;

  Draft draft(intent.sketches, inputs, variables, rejection);
  History& history = draft.history;
  history.name = intent.name;
  history.description = intent.description;
  history.variables = variables.all();
  if (!Trimmed(intent.extras).empty()) history.extras = intent.extras;
  if (intent.steps.empty()) {
    LowerFeatures(intent, draft);
  } else {
    LowerSteps(intent.steps, draft);
  }
  if (rejection.empty()) CheckCopies(history, rejection);
  // A param that was at fault may have used a parameter, and so may the extras.
  if (rejection.empty() && history.extras.empty()) variables.ReportUnused(warnings);
  history.sketches = draft.sketches.used();
  draft.sketches.ReadTheRest();
  ReadMaterial(intent, history, rejection);
  history.expected = ReadExpectation(intent.expect, variables, rejection);
  if (!rejection.empty()) return std::nullopt;
  warnings = Joined(Joined(std::move(warnings), variables.warnings()), draft.warnings);
  WarnOfUnusedInputs(draft, warnings);
  if (!intent.expect.empty() && (!overrides.empty() || !history.extras.empty())) {
    history.expected = {};
    warnings.push_back(Fault("expect", Reason::kExpectationNotChecked,
                             history.extras.empty() ? "is not checked, since there are overrides"
                                                    : "is not checked, since no part is built"));
  }
  return std::move(history);
}

}  // namespace mechc::part
