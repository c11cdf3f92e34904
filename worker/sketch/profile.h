#pragma once

#include "worker/model.h"

// Makes the faces that a sketch stands for.
namespace mechc::worker {

// A profile is one or more separate faces on z = 0 that look up. Their x is u, and their y is v.
using Profile = std::vector<TopoDS_Face>;

// `user` is the step that needs it. If `zero` is given, the angles of all the arcs are measured
// from that direction. Throws Rejected if the sketch has no area.
Profile ProfileOf(const part::Sketch& sketch, const part::Step& user, const Model& model,
                  std::optional<Point> zero = {});

}  // namespace mechc::worker
