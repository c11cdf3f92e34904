#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/history/number.h"

// Points, directions and frames in space. A history holds them as Numbers, so that a script can
// work them out again when a parameter is edited. Xyz and Axes are their values, for arithmetic.
namespace mechc::part {

// Directions that differ by fewer radians than this are parallel.
inline constexpr double kParallelAngle = 1e-6;

struct Xyz {
  double x = 0, y = 0, z = 0;

  Xyz operator+(Xyz other) const { return {x + other.x, y + other.y, z + other.z}; }
  Xyz operator-(Xyz other) const { return {x - other.x, y - other.y, z - other.z}; }
  Xyz operator*(double factor) const { return {x * factor, y * factor, z * factor}; }

  double Dot(Xyz other) const { return x * other.x + y * other.y + z * other.z; }
  Xyz Cross(Xyz other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  double Length() const { return std::sqrt(Dot(*this)); }
  Xyz Unit() const { return {x / Length(), y / Length(), z / Length()}; }

  // Opposite directions are parallel too.
  bool IsParallelTo(Xyz other) const {
    return Unit().Cross(other.Unit()).Length() < kParallelAngle;
  }
  bool IsNormalTo(Xyz other) const { return std::abs(Unit().Dot(other.Unit())) < kParallelAngle; }
};

// A point in mm, or a direction of any length but zero, in the world's axes.
using Vector = std::array<Number, 3>;

Xyz ValueOf(const Vector& vector);

// One of the six directions along the world's axes.
struct WorldAxis {
  int index = 2;  // This is 0 for x, 1 for y and 2 for z.
  int sign = 1;

  Vector AsVector() const;
  // Returns a name such as "+z".
  std::string Name() const { return {sign > 0 ? '+' : '-', "xyz"[index]}; }
};

// Returns nothing if the direction is slanted, or if editing a parameter could change it.
std::optional<WorldAxis> AsWorldAxis(const Vector& direction);

// Returns words such as "+z" or "[1, 0, 1]".
std::string DirectionInWords(const Vector& direction);

// A right-handed rotation about the line through `about` that runs along `axis`.
struct Turn {
  Vector axis;
  Number angle_deg;
  Vector about;
};

// Where a step or a sketch lies. Each operation in history.h says what its step's frame means.
struct Frame {
  Vector origin{};
  Vector z = WorldAxis{}.AsVector();
  // Only the part of x that is normal to z counts. If it is unset, it is level: the world's z cross
  // this z, or the world's x if this z is upright.
  std::optional<Vector> x{};
  Number offset{};  // The origin is moved this far along z.
  // These are applied last, in order, about lines that are fixed in the world.
  std::vector<Turn> turns{};
};

// An origin and three right-handed unit vectors.
struct Axes {
  Xyz origin, x, y, z;
};

// Returns the frame as it is before its turns.
Axes AxesOf(const Frame& frame);

}  // namespace mechc::part
