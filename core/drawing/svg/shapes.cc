#include "core/drawing/svg/shapes.h"

#include <algorithm>
#include <array>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/svg/path_data.h"
#include "core/drawing/svg/values.h"

namespace mechc::drawing {
namespace {

Point PointIn(const Element& shape, std::string_view x, std::string_view y, Point viewport) {
  return {LengthIn(shape, x, viewport.x).value_or(0), LengthIn(shape, y, viewport.y).value_or(0)};
}

Point NotNegative(const Element& shape, Point size) {
  if (size.x < 0 || size.y < 0) RefuseElement(shape, "has a negative size");
  return size;
}

// Either radius stands for the other if that is left out.
Point RadiiIn(const Element& shape, Point viewport) {
  const std::optional<double> x = LengthIn(shape, "rx", viewport.x);
  const std::optional<double> y = LengthIn(shape, "ry", viewport.y);
  return NotNegative(shape, {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))});
}

Trace RectangleOf(const Element& shape, Point viewport) {
  const Point half = NotNegative(shape, PointIn(shape, "width", "height", viewport)) / 2;
  const Point centre = PointIn(shape, "x", "y", viewport) + half;
  Point radii = RadiiIn(shape, viewport);
  radii = {std::min(radii.x, half.x), std::min(radii.y, half.y)};
  if (radii.x == 0 || radii.y == 0) radii = {};
  const Affine inset = Affine::Scale(half.x - radii.x, half.y - radii.y);
  const auto corner = [&](Point side) {
    return Affine::Move(centre + inset(side + Left(side))) * Affine::Scale(radii.x, radii.y);
  };
  Trace trace;
  Point side{1, 0};
  for (int i = 0; i < 4; ++i, side = Left(side)) {
    const Point next = Left(side);
    if (radii.x > 0) trace.emplace_back(EllipseArc{{side, next, {}, 1, Radians(90)}, corner(side)});
    trace.emplace_back(Edge{corner(side)(next), corner(next)(next)});
  }
  return trace;
}

Trace EllipseOf(const Element& shape, Point viewport) {
  const double radius = LengthIn(shape, "r", Length(viewport) / std::sqrt(2)).value_or(0);
  const Point radii =
      shape.name == "circle" ? NotNegative(shape, {radius, radius}) : RadiiIn(shape, viewport);
  return {EllipseArc{WholeCircle({}, 1), Affine::Move(PointIn(shape, "cx", "cy", viewport)) *
                                             Affine::Scale(radii.x, radii.y)}};
}

Trace PolylineOf(const Element& shape, bool is_closed) {
  const std::vector<double> numbers = NumbersIn(shape, "points");
  if (numbers.size() % 2 != 0) RefuseElement(shape, "has an x with no y among its points");
  const size_t count = numbers.size() / 2;
  RequireAtMost(kMostEdges, count, "points in one polyline");
  const auto point = [&](size_t i) { return Point{numbers[2 * i], numbers[2 * i + 1]}; };
  Trace trace;
  for (size_t i = 0; i + (is_closed ? 0 : 1) < count; ++i) {
    trace.emplace_back(Edge{point(i), point((i + 1) % count)});
  }
  return trace;
}

}  // namespace

bool IsShape(const Element& element) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"});
  return std::ranges::count(kNames, element.name) > 0;
}

std::vector<Trace> TracesOf(const Element& shape, Point viewport, bool closes_all) {
  const std::string& name = shape.name;
  if (name == "path") return SubpathsOf(shape, closes_all);
  if (name == "rect") return {RectangleOf(shape, viewport)};
  if (name == "circle" || name == "ellipse") return {EllipseOf(shape, viewport)};
  if (name != "line") return {PolylineOf(shape, closes_all || name == "polygon")};
  return {{Edge{PointIn(shape, "x1", "y1", viewport), PointIn(shape, "x2", "y2", viewport)}}};
}

}  // namespace mechc::drawing
