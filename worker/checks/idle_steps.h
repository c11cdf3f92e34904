#pragma once

#include <Bnd_Box.hxx>

#include "core/history/tasks.h"
#include "worker/checks/warnings.h"

// Warns of steps, and of copies in patterns, without which the part would be the same.
namespace mechc::worker {

// The bodies that patterns united, in order, and the step that put each one there.
struct Copies {
  std::vector<const part::Step*> authors;
  std::vector<Body> bodies;
};

// One solid's effect on space. An add fills its solid, a cut clears it, and an intersect clears all
// that is outside it. The last layer to fill or clear a point decides that point.
struct Layer {
  const part::Task* task;  // This is null for the body that the other layers were applied to.
  part::Boolean boolean;
  Body body;
  std::vector<Copies> copies{};  // These are the patterns that made the solid.
};

// The layers of one batch of booleans.
using Layers = std::vector<Layer>;

// `noun` is what the Intent calls its steps.
void WarnOfIdleTask(const part::Task& task, bool adds, const Bnd_Box& bounds, std::string_view noun,
                    Warnings& warnings);

// Of two layers that do the same, this names the later.
void WarnOfIdleLayers(const Layers& given, std::string_view noun, Warnings& warnings);

// Warns if some of the separate solids that a step cuts with, such as letters, miss the body.
void WarnOfIdlePieces(const Body& tool, const Body& body, const part::Step& step,
                      Warnings& warnings);

// Judges the copies of a body that is not used as a tool.
void WarnOfIdleCopies(const std::vector<Copies>& patterns, Warnings& warnings);

}  // namespace mechc::worker
