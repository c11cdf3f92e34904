#pragma once

#include <cstddef>

// The limits on what an Intent may hold. Those on sizes and copies are in core/history.
namespace mechc::part {

inline constexpr size_t kMostParameters = 500;
inline constexpr size_t kMostSketches = 500;
inline constexpr size_t kMostSteps = 500;  // Features and modifiers count together.
inline constexpr size_t kMostNameBytes = 256;
inline constexpr size_t kMostExpressionBytes = 500;
inline constexpr size_t kMostExpressionDepth = 20;
inline constexpr size_t kMostPolygonPoints = 1000;
inline constexpr size_t kMostPointsInAll = 10000;
inline constexpr size_t kMostLoftSections = 100;
inline constexpr size_t kMostSelectorDepth = 8;
inline constexpr size_t kMostSelectorTerms = 200;
inline constexpr size_t kMostTurns = 20;

}  // namespace mechc::part
