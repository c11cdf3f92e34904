#include "core/intent/steps.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

// A copy's faces count as made by its originals too.
void AddMakers(size_t place, const std::vector<Step>& steps, std::set<size_t>& makers) {
  if (!makers.insert(place).second) return;
  if (const auto* repeat = std::get_if<Repeat>(&steps[place].operation)) {
    for (const size_t earlier : repeat->of) AddMakers(earlier, steps, makers);
  }
}

bool Adds(const Step& step) {
  if (const auto* solid = std::get_if<Solid>(&step.operation))
    return solid->boolean == Boolean::kAdd;
  const auto* combine = std::get_if<Combine>(&step.operation);
  return combine != nullptr && combine->boolean == Boolean::kAdd;
}

// `first_sources` has, for each step so far, the first step that it does or does again.
bool CanStartBody(const Step& step, const std::vector<size_t>& first_sources, const Draft& draft) {
  const auto* repeat = std::get_if<Repeat>(&step.operation);
  if (repeat == nullptr || repeat->of.empty()) return Adds(step);
  const Step& source = draft.history.steps[first_sources.back()];
  return CopyCount(*repeat) > 0 &&
         (Adds(source) || std::holds_alternative<Repeat>(source.operation));
}

void RejectForNoBody(const Entry& entry, const Step& step, Draft& draft) {
  if (draft.history.steps.empty() && Trimmed(entry.body).empty() &&
      std::holds_alternative<Solid>(step.operation)) {
    return RequireAdd(step, "step", draft.rejection);
  }
  if (Trimmed(entry.body).empty()) {
    return draft.rejection.Add(Fault(step.path + ".body", Reason::kUnknownId,
                                     "is left out, which means the main body, but that is empty at "
                                     "this step; name a body, or add a solid first"));
  }
  draft.ExistingBody(entry.body, step.path + ".body");
}

// A caller who leaves out the body of a pattern may well mean that of its originals.
void WarnOfOriginalsElsewhere(const Step& step, const Repeat& repeat, Draft& draft) {
  for (const size_t earlier : repeat.of) {
    const size_t body = draft.history.steps[earlier].body;
    if (body == kMainBody || std::ranges::count(draft.bodies[body].steps, earlier) == 0) continue;
    return draft.warnings.push_back(
        Fault(step.path + ".body", Reason::kAmbiguous,
              fmt::format("is left out, so the copies are on the main body, but {} is on {}; give "
                          "the body that you mean",
                          Item("steps", earlier), Quoted(draft.history.bodies[body]))));
  }
}

}  // namespace

void LowerSteps(const std::vector<Entry>& entries, Draft& draft) {
  History& history = draft.history;
  draft.has_steps = true;
  for (size_t i = 0; i < entries.size(); ++i)
    draft.step_ids.Add(entries[i].id, i, Item("steps", i) + ".id", draft.rejection);

  std::vector<size_t> first_sources;
  for (const Entry& entry : entries) {
    const size_t place = history.steps.size();
    Step step{Item("steps", place), entry.id};
    step.body = draft.BodyNamed(entry.body, step.path + ".body");
    const size_t faults_before = draft.rejection.count();
    step = ReadStep(entry, step, StepKinds(), draft).value_or(step);

    first_sources.push_back(place);
    if (const auto* repeat = std::get_if<Repeat>(&step.operation)) {
      for (const size_t earlier : repeat->of)
        first_sources.back() = std::min(first_sources.back(), first_sources[earlier]);
      if (Trimmed(entry.body).empty()) WarnOfOriginalsElsewhere(step, *repeat, draft);
    }
    Draft::BodyState& body = draft.bodies[step.body];
    if (!body.exists && draft.rejection.count() == faults_before &&
        !CanStartBody(step, first_sources, draft)) {
      RejectForNoBody(entry, step, draft);
    }
    // After a fault the body counts as there, so that the later steps are not all rejected too.
    body.exists = true;
    body.steps.push_back(place);
    history.steps.push_back(std::move(step));
    AddMakers(place, history.steps, body.makers);
  }
  for (size_t body = 0; body < draft.bodies.size(); ++body) {
    if (draft.bodies[body].exists) history.results.push_back(body);
  }
  history.steps_path = "steps";
}

}  // namespace mechc::part
