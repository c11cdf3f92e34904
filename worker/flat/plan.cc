#include "worker/flat/plan.h"

#include <gp_Ax3.hxx>

#include "worker/flat/corners.h"
#include "worker/flat/prisms.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker::flat {
namespace {

// Copies of copies could otherwise fill a worker's memory.
constexpr size_t kMostEdges = 150'000;

using Recipes = std::map<size_t, Recipe>;

void Follow(const Action& action, Recipes& recipes) {
  const auto* combine = std::get_if<part::Combine>(&action.task->source->operation);
  if (combine != nullptr && !combine->keeps_tool) recipes.erase(combine->tool);
  recipes[action.task->body].push_back(&action);
}

// A direction along a world axis gets the other two as its x and y, so that no digit changes.
gp_Trsf TurnToPlan(const gp_Dir& upright) {
  gp_Ax3 axes(gp::Origin(), upright);
  for (const gp_Ax3& world : {gp_Ax3(gp::XOY()), gp_Ax3(gp::YOZ()), gp_Ax3(gp::ZOX())}) {
    if (AreParallel(world.Direction(), upright)) axes = world;
  }
  gp_Trsf turn;
  turn.SetTransformation(axes);
  return turn;
}

class Planner {
 public:
  Planner(const Model& model, const gp_Dir& upright)
      : model_(model), upright_(upright), plan_{TurnToPlan(upright)} {}

  Plan Of(std::span<const part::Task> tasks) && try {
    for (const part::Batch batch : BatchesOf(tasks)) {
      for (const part::Task& task : batch)
        Follow(plan_.actions.emplace_back(ActionOf(task, batch.front())), recipes_);
    }
    return std::move(plan_);
  } catch (const Declined& declined) {
    plan_.why = declined.why;
    return std::move(plan_);
  }

 private:
  Action ActionOf(const part::Task& task, const part::Task& batch) {
    const part::Step& step = *task.source;
    const bool copies_body = std::holds_alternative<part::Repeat>(step.operation);
    Action action{&task, &batch, Adds(step), {}, {}};
    if (task.has_original) shapes_[&step] = std::make_shared<Shape>(OriginalOf(step));
    action.shape = shapes_.at(&step);
    if (task.body != step.body) throw Declined("copies a step of another body");
    for (const part::Step* repeat : task.repeats) {
      if (repeat->reads_body) throw Declined("is mirrored in a face");
    }
    for (const part::Instance& instance : task.instances) {
      if (instance.empty() && copies_body) continue;
      const gp_Trsf move = TransformOf(instance);
      if (!AreParallel(upright_.Transformed(move), upright_)) throw Declined(kAnotherWay);
      action.places.push_back({&instance, move});
    }
    ForEachFigure(action, {}, [&](const Action&, const Figure& figure, const gp_Trsf&) {
      edge_count_ += figure.edges.size();
      if (edge_count_ > kMostEdges) throw Declined("brings the outlines to too many edges");
    });
    return action;
  }

  static bool Adds(const part::Step& step) {
    const auto adds = [](part::Boolean boolean) {
      if (boolean == part::Boolean::kIntersect) throw Declined("is an intersect");
      return boolean == part::Boolean::kAdd;
    };
    if (const auto* solid = std::get_if<part::Solid>(&step.operation)) return adds(solid->boolean);
    if (const auto* other = std::get_if<part::Combine>(&step.operation))
      return adds(other->boolean);
    if (std::holds_alternative<part::Hole>(step.operation)) return false;
    if (std::holds_alternative<part::Blend>(step.operation)) return false;
    if (std::holds_alternative<part::Repeat>(step.operation)) return true;
    throw Declined(kNotFlat);
  }

  Shape OriginalOf(const part::Step& step) {
    if (const auto* combine = std::get_if<part::Combine>(&step.operation))
      return {recipes_[combine->tool]};
    const Recipe& own = recipes_[step.body];
    if (std::holds_alternative<part::Repeat>(step.operation)) return {own};
    if (const auto* blend = std::get_if<part::Blend>(&step.operation))
      return CornersOf(*blend, own, upright_);
    const auto centre_of = [&](const auto& makers) { return CentreOf(own, makers); };
    return ShapeOf(step, {model_, upright_, centre_of});
  }

  // Returns the middle of the box round all that the makers add.
  gp_XYZ CentreOf(const Recipe& recipe, const std::vector<const part::Step*>& makers) const {
    Box box;
    const auto include = [&](const Action& action, const Figure& figure, const gp_Trsf& move) {
      if (action.adds && (makers.empty() || std::ranges::count(makers, action.task->source) > 0))
        box.Include(Bounds(Projected(figure, move)));
    };
    for (const Action* action : recipe) {
      if (action->adds) ForEachFigure(*action, plan_.to_plan, include);
    }
    if (box.min.x > box.max.x || !IsAlongWorldAxis(plan_.to_plan)) throw Declined(kOffCentre);
    constexpr double kStepsPerMm = 1e9;  // A hole a hair off a true centre would be a near miss.
    const Point centre = box.Centre() * kStepsPerMm;
    const gp_Pnt rounded(std::round(centre.x) / kStepsPerMm, std::round(centre.y) / kStepsPerMm, 0);
    return rounded.Transformed(plan_.to_plan.Inverted()).XYZ();
  }

  const Model& model_;
  gp_Dir upright_;
  Plan plan_;
  Recipes recipes_;
  std::map<const part::Step*, std::shared_ptr<const Shape>> shapes_;
  size_t edge_count_ = 0;
};

}  // namespace

Recipes Plan::RecipesAfter(size_t count) const {
  Recipes recipes;
  for (size_t i = 0; i < count; ++i) Follow(actions[i], recipes);
  return recipes;
}

Plan PlanOf(std::span<const part::Task> tasks, const Model& model) {
  Plan best{.why = kNotFlat};
  for (const gp_Dir& upright : UprightsOf(*tasks.front().source, model.history)) {
    Plan plan = Planner(model, upright).Of(tasks);
    if (plan.actions.size() > best.actions.size() || best.actions.empty()) best = std::move(plan);
    if (best.actions.size() == tasks.size()) break;
  }
  return best;
}

}  // namespace mechc::worker::flat
