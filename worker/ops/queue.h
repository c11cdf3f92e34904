#pragma once

#include "worker/model.h"

// Tools that cannot affect each other wait in the model's queue, in whatever order they were
// written. All that cut then share one boolean, and all that add share another. Cuts that overlap
// may wait together too.
//
// The result is that of the tools one by one: the same solid, ids, changes of volume and
// rejections. Where a shared boolean cannot show that, they are applied in turn after all.
namespace mechc::worker {

// Fills in the tool's boxes, from the solids that it will be applied with.
Tool Measured(Tool tool);

// Returns whether a box of one meets a box of the other.
bool Meet(const Tool& one, const Tool& other);

// Puts a measured tool in the queue. The tools there are applied first if it cannot wait with them.
void Enqueue(const std::shared_ptr<const Tool>& tool, Model& model);

// Applies the tools that wait. Throws Rejected for the first that does nothing or leaves nothing.
void ApplyQueue(Model& model);

}  // namespace mechc::worker
