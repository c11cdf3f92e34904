#pragma once

#include "worker/query/body.h"

// The kernel trims only the faces beside an edge, so its blend may pass through any other, such as
// the inside of a thin wall. Its own check for that is too slow, and faults sound blends.
namespace mechc::worker {

// Throws Unsound if a face that this step made crosses one with which it shares no vertex.
void CheckNewFacesCrossNone(const Body& body, const part::Step& maker);

}  // namespace mechc::worker
