#include "core/export/svg.h"

#include <cmath>

#include <fmt/format.h>

namespace mechc {
namespace {

// To a millionth of a mm, with no exponent and no trailing zeros.
std::string Number(double mm) {
  std::string text = fmt::format("{:.6f}", mm);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string OnPage(Point point) { return fmt::format("{} {}", Number(point.x), Number(-point.y)); }

std::string Subpath(const Loop& loop) {
  std::string path = fmt::format("M{}", OnPage(loop.front().from));
  for (const Edge& edge : loop) {
    if (edge.IsArc()) {
      const int clockwise = edge.sweep < 0 ? 1 : 0;
      path += fmt::format(" A{0} {0} 0 0 {1} {2}", Number(edge.radius), clockwise, OnPage(edge.to));
    } else {
      path += fmt::format(" L{}", OnPage(edge.to));
    }
  }
  return path + " Z";
}

}  // namespace

std::string WriteSvg(const Shape& shape) {
  const Box bounds = Bounds(shape.outline);
  std::vector<std::string> subpaths;
  shape.ForEachLoop([&](const Loop& loop) { subpaths.push_back(Subpath(loop)); });
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{1}mm" height="{2}mm" viewBox="{0} {1} {2}">
  <path fill="#4a6f9b" fill-rule="evenodd" d="{3}"/>
</svg>
)",
                     OnPage({bounds.min.x, bounds.max.y}), Number(bounds.Size().x),
                     Number(bounds.Size().y), fmt::join(subpaths, "\n    "));
}

}  // namespace mechc
