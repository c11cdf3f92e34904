#pragma once

#include "core/section/custom/sharp.h"
#include "core/section/shape.h"
#include "core/section/specification.h"

// This is the step of a custom section that rounds its corners, cuts its channels and checks walls.
namespace mechc::custom {

struct FinishedShape {
  Shape shape;
  double thinnest;  // This is the thinnest wall, fin or neck, and is infinite if there is none.
};

// It rejects the first of these kinds of fault that it finds: radii that do not fit their sides;
// channels and walls that would be at fault even with sharp convex corners; radii that thin a wall
// or make loops cross; a fin or a neck that is thinner than min_feature_mm.
std::optional<FinishedShape> Finish(const Drawing& drawing, const SharpShape& sharp,
                                    const Specification& spec, const std::vector<Channel>& channels,
                                    Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom
