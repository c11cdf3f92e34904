#pragma once

#include <absl/container/inlined_vector.h>

#include "core/geometry/loop.h"

// Finds where two lines or short arcs meet, in closed form.
namespace mechc::worker::flat {

// Returns the points that lie on both: where they cross or touch, and the ends of a shared stretch.
// Throws Declined if they miss each other by less than kApartMm.
absl::InlinedVector<Point, 4> MeetingsOf(const Edge& a, const Edge& b);

}  // namespace mechc::worker::flat
