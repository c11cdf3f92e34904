#pragma once

#include <map>

#include "worker/flat/idle.h"
#include "worker/flat/recipe.h"
#include "worker/flat/stack.h"

// Follows recipes, and gives their stacks.
namespace mechc::worker::flat {

// What the report and the warnings need to know of the tasks.
struct Accounts {
  std::map<const part::Step*, double> volume_changes;
  std::vector<Effect> idle;
};

struct Stacked {
  Stack stack;
  double volume;
  size_t countersinks;
};

// The arrangement must be of the recipes' figures, in the order of ForEachFigure. Throws Declined
// for anything that the kernel's path would reject, and for most that it would warn of.
std::vector<Stacked> StacksOf(const std::vector<Recipe>& recipes, const gp_Trsf& to_plan,
                              const Arrangement& map, std::vector<Face>& faces, Accounts& accounts);

}  // namespace mechc::worker::flat
