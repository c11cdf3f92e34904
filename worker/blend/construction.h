#pragma once

#include "worker/blend/blending.h"

// Makes a blend without the kernel's blending, by cutting and adding tools of its own shape. It
// manages what the kernel cannot: faces that are used up, and blends that run into each other.
namespace mechc::worker {

// Returns whether each crease is a rail, or part of a hoop. The blending must have all the creases
// that its own run on into.
bool CanConstruct(const Blending& whole);

// The result is checked. Throws Unsound.
Body Constructed(const Body& body, const Blending& blending, const part::Step& maker);

}  // namespace mechc::worker
