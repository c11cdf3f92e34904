#pragma once

#include <cmath>
#include <compare>
#include <numbers>

// Points, vectors and angles in the plane, and the tolerances of length that the core uses.
namespace mechc {

// Lengths that differ by no more than this are the same length.
inline constexpr double kToleranceMm = 1e-9;

// A search for the least distance ignores a gain under this, which may be only rounding.
inline constexpr double kLeastGainMm = kToleranceMm / 10;

// In a shape that a caller draws, a gap or an edge that is shorter than this is ignored.
inline constexpr double kNothingMm = 1e-6;

// A point is a position or a vector in mm, with x to the right and y up.
struct Point {
  double x = 0;
  double y = 0;

  friend auto operator<=>(Point, Point) = default;  // Points sort by x, then by y.
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr Point operator/(Point a, double divisor) { return {a.x / divisor, a.y / divisor}; }

constexpr double Dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

// The result is positive if `b` points to the left of `a`.
constexpr double Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

// Returns `a` turned a quarter turn counter-clockwise.
constexpr Point Left(Point a) { return {-a.y, a.x}; }

inline double Length(Point a) { return std::sqrt(Dot(a, a)); }
inline Point Unit(Point a) { return a / Length(a); }

constexpr double Radians(double degrees) { return degrees * (std::numbers::pi / 180); }
constexpr double Degrees(double radians) { return radians * (180 / std::numbers::pi); }

// Returns the unit vector at this angle from +x: its cosine and sine. It is exact along the axes.
inline Point Direction(double degrees) {
  const int quarter_turns = static_cast<int>(std::lround(degrees / 90));
  const double rest = Radians(degrees - 90.0 * quarter_turns);
  Point direction{std::cos(rest), std::sin(rest)};
  for (int turn = 0; turn < (quarter_turns & 3); ++turn) direction = Left(direction);
  return direction;
}

inline double Tan(double degrees) {
  const Point direction = Direction(degrees);
  return direction.y / direction.x;
}

inline double Cot(double degrees) { return Tan(90 - degrees); }

// Returns the tangent of half an angle. The second form stays precise near half a turn.
constexpr double TanOfHalf(double cos, double sin) {
  return cos > -0.99 ? sin / (1 + cos) : (1 - cos) / sin;
}

}  // namespace mechc
