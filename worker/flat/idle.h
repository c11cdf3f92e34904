#pragma once

#include "core/history/tasks.h"
#include "worker/flat/spans.h"

// Finds the tasks of a batch of booleans without which the part would be the same, by the rules of
// checks/idle_steps.h.
namespace mechc::worker::flat {

// What one task did to a body.
struct Effect {
  const part::Task* task;
  bool adds;
  Blocks reach{};                 // This is all of its tools.
  std::vector<Blocks> changes{};  // This is what it filled or cleared, in each of its places.
  // If its tool is a body, this is what each copy in that body's patterns added to it.
  std::vector<Blocks> copies{};
};

// Throws Declined if only some of the copies of a pattern change nothing.
std::vector<Effect> IdleAmong(std::vector<Effect> batch);

}  // namespace mechc::worker::flat
