#pragma once

#include <cstddef>

#include "core/rejection/name_index.h"

// The limits on what an Intent may hold. Those on sizes and copies are in core/history.
namespace mechc::part {

inline constexpr size_t kMostParameters = 500;
inline constexpr size_t kMostSketches = 1000;
inline constexpr size_t kMostSteps = 1000;  // Features and modifiers count together.
// A file counts toward this once for each step that imports it.
inline constexpr size_t kMostImportedBytes = size_t{16} << 20;
inline constexpr size_t kMostDrawings = 20;  // A sketch on a face counts once for each use.
inline constexpr size_t kMostExpressionBytes = 500;
inline constexpr size_t kMostExpressionDepth = 20;
inline constexpr int kMostPowerOfUnits = 100;  // A chain of parameters could overflow the powers.
inline constexpr size_t kMostPolygonPoints = 10000;
inline constexpr size_t kMostPathPoints = 2000;  // This holds for its segments, and for a spline.
inline constexpr size_t kMostPointsInAll = 10000;
inline constexpr size_t kMostLoftSections = 100;
inline constexpr size_t kMostSelectorDepth = 8;
inline constexpr size_t kMostSelectorTerms = 200;
inline constexpr size_t kMostRotations = 20;
inline constexpr size_t kMostCombineDepth = 8;
inline constexpr size_t kMostCombined = 100;  // This is the length of each of a combine's lists.
inline constexpr size_t kMostHullCircles = 100;
inline constexpr size_t kMostSweepPoints = 100;
inline constexpr size_t kMostLetters = 100;
inline constexpr size_t kMostTeeth = 300;
inline constexpr size_t kMostHelixTurns = 100;  // This holds for a thread too.
inline constexpr size_t kMostTwistTurns = 10;

// A letter and a tooth count as this many points, toward kMostPointsInAll.
inline constexpr size_t kPointsPerLetter = 20;
inline constexpr size_t kPointsPerTooth = 8;

}  // namespace mechc::part
