#include "worker/flat/pass.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "worker/flat/plan.h"
#include "worker/flat/solids.h"
#include "worker/flat/stacking.h"

namespace mechc::worker::flat {
namespace {

using Tasks = std::span<const part::Task>;

// Each attempt is shorter than the last, and a part that needs more has little to gain.
constexpr int kMostAttempts = 3;

template <typename Operation>
bool Does(const part::Task& task) {
  return std::holds_alternative<Operation>(task.source->operation);
}

bool Unites(const part::Task& task) {
  const auto* solid = std::get_if<part::Solid>(&task.source->operation);
  return Does<part::Combine>(task) || Does<part::Repeat>(task) ||
         (solid != nullptr && solid->boolean == part::Boolean::kAdd);
}

// The kernel's path judges a task by what it kept of earlier ones: the tools of its batch, the
// step that it copies, the holes that it may fill, the copies in a body that it combines, and the
// blend just before it. The pass keeps none of that. This returns the first task that must
// therefore be left out too.
size_t FirstNeededBy(Tasks later, Tasks tasks) {
  const Tasks done = tasks.first(tasks.size() - later.size());
  const auto is_first_on_body = [&](const part::Task& task) {
    return &*std::ranges::find(tasks, task.body, &part::Task::body) == &task;
  };
  // A combine into an empty body only renames its tool, as each planner's part ends by doing.
  const bool only_renames = std::ranges::count_if(later, Unites) == 1 &&
                            std::ranges::any_of(later, [&](const part::Task& task) {
                              return Does<part::Combine>(task) && is_first_on_body(task);
                            });
  const bool may_fill = !only_renames && std::ranges::any_of(later, Unites);
  const bool combines = !only_renames && std::ranges::any_of(later, Does<part::Combine>);
  std::set<const part::Step*> copied;
  for (const part::Task& task : later) copied.insert(task.source);
  const part::Task* open_batch = nullptr;
  for (const part::Batch batch : BatchesOf(tasks)) {
    if (batch.data() < later.data() && later.data() <= &batch.back() && !Does<part::Hole>(batch[0]))
      open_batch = batch.data();
  }
  const auto is_needed = [&](const part::Task& task) {
    const bool is_open_blend = !later.empty() && &task == &done.back() && Does<part::Blend>(task);
    return &task == open_batch || is_open_blend || copied.contains(task.source) ||
           (may_fill && Does<part::Hole>(task)) || (combines && Does<part::Repeat>(task));
  };
  return std::ranges::find_if(done, is_needed) - done.begin();
}

// Returns how many tasks, up to this many, the kernel can go on from.
size_t SafeCount(size_t count, Tasks tasks) {
  for (size_t more = kNone; count < more;)
    more = std::exchange(count, FirstNeededBy(tasks.subspan(count), tasks));
  // A lone solid takes no boolean, and the script's kernel then starts from the same faces.
  const bool is_lone = count == 1 && tasks.size() > 1 && tasks.front().instances.size() == 1;
  return is_lone ? 0 : count;
}

Arrangement ArrangementOf(const std::vector<Recipe>& recipes, const gp_Trsf& to_plan) {
  std::vector<Loop> outlines;
  std::vector<const part::Task*> owners;
  for (const Action* action : std::views::join(recipes)) {
    ForEachFigure(*action, to_plan, [&](const Action&, const Figure& figure, const gp_Trsf& move) {
      outlines.push_back(Projected(figure, move));
      owners.push_back(action->task);
    });
  }
  return {outlines, owners};
}

Bnd_Box BoundsInWorld(const Effect& effect, const Arrangement& map, const gp_Trsf& to_plan) {
  Bnd_Box bounds;
  for (const auto& [cell, span] : effect.reach) {
    if (std::isinf(span.high - span.low) || !IsAlongWorldAxis(to_plan))
      throw Declined(kNoEffect, effect.task);
    const auto& [min, max] = map.cells[cell].box;
    bounds.Update(min.x, min.y, span.low, max.x, max.y, span.high);
  }
  return bounds.Transformed(to_plan.Inverted());
}

// The report reads the side that a hole was drilled from in its step's frame.
void TurnHolesToTheirFaces(std::span<part::Step> steps) {
  for (part::Step& step : steps) {
    if (step.on && std::holds_alternative<part::Hole>(step.operation))
      step.frame.z = step.on->faces.query.vector;
  }
}

// Throws Declined, and then leaves the model as it was.
void Build(const Plan& plan, size_t count, bool is_whole_part, Model& model) {
  const std::map<size_t, Recipe> by_body = plan.RecipesAfter(count);
  const std::vector<Recipe> recipes = Mapped(by_body, [](const auto& each) { return each.second; });
  const Arrangement map = ArrangementOf(recipes, plan.to_plan);
  std::vector<Face> faces;
  Accounts accounts;
  const std::vector<Stacked> stacks = StacksOf(recipes, plan.to_plan, map, faces, accounts);

  std::vector<Workpiece> pieces(model.pieces.size());
  for (size_t i = 0; const auto& [body, recipe] : by_body) {
    pieces[body].body =
        Blaming(*recipe.back()->task, [&] { return BodyOf(stacks[i++], plan.to_plan.Inverted()); });
    if (!is_whole_part) StoreFlatPcurves(pieces[body].body.shape());
  }
  Warnings warnings;
  std::ranges::sort(accounts.idle, {}, &Effect::task);
  for (const Effect& idle : accounts.idle) {
    WarnOfIdleTask(*idle.task, idle.adds, BoundsInWorld(idle, map, plan.to_plan),
                   model.history.steps_path, warnings);
  }
  std::vector<part::Step>& steps = model.history.steps;
  const part::Step* last = accounts.volume_changes.rbegin()->first;
  TurnHolesToTheirFaces(std::span(steps).first(last - steps.data() + 1));
  model.pieces = std::move(pieces);
  model.warnings = std::move(warnings);
  model.ledger.RecordAll(accounts.volume_changes, model.pieces);
}

Obstacle ObstacleOf(const Declined& declined, const part::Task& task, const Plan& plan) {
  if (declined.author == nullptr) return {task.author().path, std::string(declined.why)};
  const gp_Pnt place = declined.place.Transformed(plan.to_plan.Inverted());
  return {declined.author->path,
          fmt::format("puts a shape at {} that {}", InWords(place), declined.why),
          declined.why == kNoEffect};
}

}  // namespace

Progress DoFirstTasks(Tasks tasks, Model& model) {
  const Plan plan = PlanOf(tasks, model);
  size_t count = plan.actions.size();
  Progress progress{0, std::nullopt};
  if (count < tasks.size()) progress.obstacle = {tasks[count].author().path, std::string(plan.why)};
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    count = SafeCount(count, tasks);
    if (count == 0) break;
    try {
      Build(plan, count, count == tasks.size(), model);
      progress.done = count;
      break;
    } catch (const Declined& declined) {
      count = declined.task == nullptr ? count - 1 : declined.task - tasks.data();
      progress.obstacle = ObstacleOf(declined, tasks[count], plan);
    }
  }
  return progress;
}

}  // namespace mechc::worker::flat
