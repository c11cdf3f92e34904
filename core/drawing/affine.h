#pragma once

#include "core/geometry/point.h"

// Maps of the plane that may move, turn, mirror, stretch and skew.
namespace mechc::drawing {

struct Affine {
  // These are the images of the two unit vectors, and of the origin.
  Point x{1, 0};
  Point y{0, 1};
  Point origin{};

  static Affine Move(Point by) { return {.origin = by}; }
  static Affine Scale(double along_x, double along_y) { return {{along_x, 0}, {0, along_y}}; }
  static Affine Turn(double degrees) {
    const Point along = Direction(std::fmod(degrees, 360));
    return {along, Left(along)};
  }

  Point OfVector(Point vector) const { return x * vector.x + y * vector.y; }
  Point operator()(Point point) const { return origin + OfVector(point); }

  // The product applies `inner` first.
  Affine operator*(const Affine& inner) const {
    return {OfVector(inner.x), OfVector(inner.y), (*this)(inner.origin)};
  }

  bool Mirrors() const { return Cross(x, y) < 0; }

  // Returns how far the image of a unit circle is from being a circle.
  double Distortion() const { return Length((Mirrors() ? -y : y) - Left(x)); }
};

}  // namespace mechc::drawing
