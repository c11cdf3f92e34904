#pragma once

#include "cad/v1/job.pb.h"

// Finds and closes the gaps in the mesh of an answer.
namespace mechc::worker {

// Returns whether each side of a triangle is shared with exactly one other, which runs it backward.
bool IsClosed(const cad::v1::Answer& mesh);

// Where a face is narrower than the chord error, the chords of its edges may cross, and the kernel
// then leaves a slit. This fills each slit that is no wider than `width`, among the triangles from
// `first_triangle` on.
void CloseSlits(int first_triangle, double width, cad::v1::Answer& mesh);

}  // namespace mechc::worker
