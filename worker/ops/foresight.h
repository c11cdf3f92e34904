#pragma once

#include "worker/model.h"

// What a step can know of its body while tools wait in the queue. If in doubt, each of these says
// that the tools may matter.
namespace mechc::worker {

// Returns the box of the body and of the waiting tools that add.
Bnd_Box BoundsAhead(Model& model);

// Returns the vertices of the body, without the waiting tools.
const std::vector<gp_Pnt>& CornersAhead(Model& model);

// Returns whether the waiting cuts may take an end off that box, on the world's axis 0, 1 or 2.
bool MayShrink(int axis, bool counts_holes, Model& model);

// Returns whether the waiting tools may change the plane of a sketch or a hole on these faces.
bool MayMoveSeat(const part::FacePlane& on, const Model& model);

// Returns whether the waiting tools may change the shape or the place of the task's solid. Of a
// hole, it asks only about the pattern or the mirror that copies it.
bool MayChangeTool(const part::Task& task, Model& model);

}  // namespace mechc::worker
