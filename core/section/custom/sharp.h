#pragma once

#include <set>

#include "core/section/custom/given_radii.h"
#include "core/section/specification.h"

// This turns a drawing into one checked body whose corners are still to be rounded.
namespace mechc::custom {

// A sharp shape already has the fillets that had to be made before the booleans.
struct SharpShape {
  std::vector<Ring> rings;  // The outline comes first, then the bores. None touches itself.
  GivenRadii radii{};
};

// Unites the solids and subtracts the voids. It rejects the first of these kinds of fault that it
// finds: polygons that have no area or cross themselves; a result that is not one body; radii that
// conflict or round nothing.
std::optional<SharpShape> SharpShapeOf(const Drawing& drawing, const Specification& spec,
                                       Rejection& rejection, const Checkpoint& checkpoint);

// These parts of a drawing make no difference to its sharp shape.
struct Idle {
  std::set<RoundedPoint> radii{};
  std::set<size_t> circles{};  // These are figures.
};

// Works as SharpShapeOf, but the rings may be of any number of bodies, in any order, and are not
// checked. It lists what is idle, and does not reject it. Throws TooIntricate.
std::optional<SharpShape> SharpBodiesOf(const Drawing& drawing, const Specification& spec,
                                        Idle& idle, Rejection& rejection,
                                        const Checkpoint& checkpoint);

void RejectIdle(const Drawing& drawing, const Idle& idle, Rejection& rejection);

// Blames the solids for a fault that the booleans threw.
Violation TooManySides(const TooIntricate& fault);

}  // namespace mechc::custom
