#include "core/intent/draft.h"

#include <utility>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"

namespace mechc::part {

Draft::Draft(const std::vector<Entry>& listed_sketches, const Inputs& all_inputs,
             Variables& all_variables, Rejection& all_faults)
    : inputs(all_inputs),
      variables(all_variables),
      rejection(all_faults),
      sketches(listed_sketches, *this),
      bodies(1) {
  body_names.Add(history.bodies[kMainBody], kMainBody, "", rejection);
}

std::optional<size_t> Draft::ExistingBody(const std::string& name, const std::string& path) {
  const std::optional<size_t> body = body_names.Find(name);
  if (body && bodies[*body].exists) return body;
  if (!body && step_ids.Find(name)) {
    rejection.Add(Fault(
        path, Reason::kUnknownId,
        fmt::format("is {}, which is the id of a step; a body is named by a solid's field body",
                    Quoted(name))));
    return std::nullopt;
  }
  const std::string used_up_by = body ? bodies[*body].used_up_by : "";
  const Violation fault =
      Fault(path, Reason::kUnknownId,
            fmt::format("names the body {}, which {}", Quoted(name),
                        used_up_by.empty() ? "no earlier step has added a solid to"
                                           : used_up_by + " used up; set keep to true there"));
  NameIndex existing;
  for (size_t i = 0; i < bodies.size() && used_up_by.empty() && !rejection.is_full(); ++i) {
    if (bodies[i].exists && body_names.Find(history.bodies[i]) == i)
      existing.Add(history.bodies[i], i, path, rejection);
  }
  existing.RejectUnknown(fault, name, rejection);
  return std::nullopt;
}

size_t Draft::BodyNamed(const std::string& name, const std::string& path) {
  if (Trimmed(name).empty()) return kMainBody;
  if (const std::optional<size_t> known = body_names.Find(name)) return *known;
  body_names.Add(name, bodies.size(), path, rejection);
  bodies.emplace_back();
  history.bodies.push_back(name);
  return bodies.size() - 1;
}

std::optional<Step> ReadStep(const Entry& entry, Step step, const std::vector<StepKind>& table,
                             Draft& draft) {
  if (FindByName(table, entry.kind) == nullptr &&
      FindByName(SketchKinds(), entry.kind) != nullptr) {
    Violation fault =
        NotAChoice(step.path + ".kind", entry.kind, Reason::kUnknownKind, NamesIn(table));
    fault.message =
        fmt::format("{} is {}, which is a kind of sketch; make it the profile of an extrude",
                    fault.parameter, Quoted(entry.kind));
    draft.rejection.Add(std::move(fault));
    return std::nullopt;
  }
  const StepKind* kind = FindKind(table, entry.kind, step.path, draft.rejection);
  if (kind == nullptr) return std::nullopt;
  Params params(entry.params, step.path + ".params", *kind, draft.variables, draft.rejection);
  draft.present_body = step.body;
  kind->read(params, draft, step);
  step.reads_body = std::exchange(draft.reads_body, false);
  step.selects_by_id = std::exchange(draft.selects_by_id, false);
  return step;
}

void RequireAdd(const Step& first, std::string_view noun, Rejection& rejection) {
  const Boolean boolean = std::get<Solid>(first.operation).boolean;
  if (boolean == Boolean::kAdd) return;
  Violation fault = Fault(first.path + ".params.op", Reason::kTouchesNothing,
                          fmt::format("is {}, but no {} comes before it",
                                      boolean == Boolean::kCut ? "cut" : "intersect", noun));
  fault.allowed = {"add"};
  rejection.Add(std::move(fault));
}

}  // namespace mechc::part
