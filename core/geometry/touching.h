#pragma once

#include <optional>

#include "core/geometry/edge_tree.h"
#include "core/geometry/effort.h"

// These checks find where a loop crosses or touches itself, or has an edge too short for CAD.
namespace mechc {

// Visits, in order, each edge that crosses another or comes within kNothingMm of it, until the
// visitor returns false. Edges that are near only because the loop runs straight from one to the
// other do not count.
void ForEachTouch(const Loop& loop, const Checkpoint& checkpoint,
                  absl::FunctionRef<bool(size_t edge, size_t other)> visit);

// Returns the place of the first touch that ForEachTouch finds.
std::optional<Point> WhereTouchesItself(const Loop& loop, const Checkpoint& checkpoint = NeverStop);

// Throws TooIntricate at the first edge that is shorter than `shortest`.
void RequireNoSlivers(const Loop& loop, double shortest);

}  // namespace mechc
