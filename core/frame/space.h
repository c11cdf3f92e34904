#pragma once

#include "core/geometry/point.h"
#include "core/history/frame.h"

// Changes of axes in space. An Axes places a body: it takes the body's own coordinates to those of
// its parent.
namespace mechc::frame {

using part::Axes;
using part::Xyz;

inline constexpr Xyz kUp{0, 0, 1};
inline constexpr Axes kWorld{{}, {1, 0, 0}, {0, 1, 0}, kUp};

inline Axes AxesAlong(Xyz origin, Xyz y, Xyz z) { return {origin, y.Cross(z), y, z}; }

inline Xyz DirectionFrom(const Axes& axes, Xyz own) {
  return axes.x * own.x + axes.y * own.y + axes.z * own.z;
}

inline Xyz DirectionFrom(const Axes& axes, Point own) { return axes.x * own.x + axes.y * own.y; }

inline Xyz PointFrom(const Axes& axes, Xyz own) { return axes.origin + DirectionFrom(axes, own); }

inline Xyz DirectionIn(const Axes& axes, Xyz direction) {
  return {axes.x.Dot(direction), axes.y.Dot(direction), axes.z.Dot(direction)};
}

inline Axes AxesFrom(const Axes& axes, const Axes& own) {
  return {PointFrom(axes, own.origin), DirectionFrom(axes, own.x), DirectionFrom(axes, own.y),
          DirectionFrom(axes, own.z)};
}

inline Axes AxesIn(const Axes& axes, const Axes& other) {
  return {DirectionIn(axes, other.origin - axes.origin), DirectionIn(axes, other.x),
          DirectionIn(axes, other.y), DirectionIn(axes, other.z)};
}

// Returns the axes with their origin at this point of their own.
inline Axes MovedTo(Axes axes, Xyz own) {
  axes.origin = PointFrom(axes, own);
  return axes;
}

inline Axes TurnedAboutZ(const Axes& axes, double degrees) {
  return AxesAlong(axes.origin, DirectionFrom(axes, Left(Direction(degrees))), axes.z);
}

}  // namespace mechc::frame
