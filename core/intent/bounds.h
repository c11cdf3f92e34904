#pragma once

#include <cstddef>

// How much an Intent may hold.
namespace mechc::part {

inline constexpr size_t kMostParameters = 500;
inline constexpr size_t kMostSketches = 500;
inline constexpr size_t kMostSteps = 500;    // Features and modifiers together.
inline constexpr size_t kMostCopies = 2000;  // In all patterns together, with their originals.
inline constexpr size_t kMostNameBytes = 256;
inline constexpr size_t kMostExpressionBytes = 500;
inline constexpr size_t kMostExpressionDepth = 20;
inline constexpr size_t kMostPolygonPoints = 1000;
inline constexpr size_t kMostPointsInAll = 10000;
inline constexpr size_t kMostLoftSections = 100;
inline constexpr size_t kMostSelectorDepth = 8;
inline constexpr size_t kMostSelectorTerms = 200;

inline constexpr double kLeastSizeMm = 0.001;
inline constexpr double kFarthestMm = 100000;

}  // namespace mechc::part
