#pragma once

#include <cstddef>

#include "core/geometry/box.h"

// The limits on what a drawing may hold, and the tolerances with which it is read.
namespace mechc::drawing {

inline constexpr size_t kMostBytes = size_t{16} << 20;
// Each copy that a block or a `use` makes counts toward these two.
inline constexpr size_t kMostEntities = 200'000;
inline constexpr size_t kMostEdges = 100'000;
inline constexpr size_t kMostNesting = 100;
inline constexpr size_t kMostAttributes = 1'000'000;
inline constexpr size_t kMostOutlines = 5000;
inline constexpr size_t kMostLabels = 10'000;  // A label is a kind of entity on a layer.
inline constexpr size_t kMostNameBytes = 255;
inline constexpr size_t kMostNearMisses = 2'000'000;
inline constexpr int kMostDegree = 11;
inline constexpr double kLargestNumber = 1e12;

inline constexpr double kDefaultToleranceMm = 0.001;
inline constexpr double kLeastToleranceMm = 0.00001;
inline constexpr double kMostToleranceMm = 1;

// Ends that are nearer than this are joined. The excess lets a gap of just 0.01 mm pass.
inline constexpr double kGapMm = 0.010001;
// A wider gap than this is not taken for a mistake in drawing a stray line.
inline constexpr double kWidestNearMissMm = 2;

inline bool IsEmpty(const Box& box) { return box.min.x > box.max.x; }

inline bool Holds(const Box& outer, const Box& inner) {
  return inner.min.x > outer.min.x - kGapMm && inner.min.y > outer.min.y - kGapMm &&
         inner.max.x < outer.max.x + kGapMm && inner.max.y < outer.max.y + kGapMm;
}

}  // namespace mechc::drawing
