#pragma once

#include <span>

#include "worker/kernel/combination.h"

// Booleans that check their results. A result may be empty. Each function throws Unsound if it
// cannot get a sound one.
namespace mechc::worker {

Body United(const Body& body, const std::vector<Body>& others);
Body Intersected(const Body& body, const Body& other);

// This is United, with the cells.
Remainder Plus(const Body& body, const std::vector<Body>& others);

Remainder Less(const Body& body, const std::vector<Body>& tools);

// This is Less, for tools that need not all remove something.
Body Trimmed(const Body& body, const std::vector<Body>& tools);

// Unites bodies that may overlap each other many times over.
Body UnionOf(std::span<const Body> bodies);

// Returns a box that holds as much of `within` as lies on the side of a plane that its normal
// points to. The plane is given as a point and that normal.
Body HalfSpace(const gp_Ax1& plane, const Body& within, const part::Step& maker);

}  // namespace mechc::worker
