#pragma once

#include <deque>
#include <map>

#include "worker/flat/declined.h"
#include "worker/flat/recipe.h"
#include "worker/model.h"

// Finds the first tasks of a history that are all prisms along one direction.
namespace mechc::worker::flat {

struct Plan {
  // Returns the recipe of each body that exists after this many actions.
  std::map<size_t, Recipe> RecipesAfter(size_t count) const;

  gp_Trsf to_plan{};             // This turns the world so that the prisms run along z.
  std::deque<Action> actions{};  // There is one for each of the first tasks.
  std::string_view why{};        // This says what keeps the next task out.
};

Plan PlanOf(std::span<const part::Task> tasks, const Model& model);

}  // namespace mechc::worker::flat
