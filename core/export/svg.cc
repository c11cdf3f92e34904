#include "core/export/svg.h"

#include "core/export/decimal.h"

namespace mechc {
namespace {

std::string Number(double mm) { return Decimal(mm, 6); }

std::string OnPage(Point point) { return fmt::format("{} {}", Number(point.x), Number(-point.y)); }

}  // namespace

std::string SvgPath(std::span<const Edge> edges) {
  std::string path = fmt::format("M{}", OnPage(edges.front().from));
  for (const Edge& edge : edges) {
    if (edge.IsArc()) {
      const int clockwise = edge.sweep < 0 ? 1 : 0;
      path += fmt::format(" A{0} {0} 0 0 {1} {2}", Number(edge.radius), clockwise, OnPage(edge.to));
    } else {
      path += fmt::format(" L{}", OnPage(edge.to));
    }
  }
  return edges.back().to == edges.front().from ? path + " Z" : path;
}

std::string SvgDocument(const Box& page, std::string_view elements) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{1}mm" height="{2}mm" viewBox="{0} {1} {2}">
{3}</svg>
)",
                     OnPage({page.min.x, page.max.y}), Number(page.Size().x), Number(page.Size().y),
                     elements);
}

std::string WriteSvg(const Shape& shape) {
  std::vector<std::string> subpaths;
  shape.ForEachLoop([&](const Loop& loop) { subpaths.push_back(SvgPath(loop)); });
  return SvgDocument(Bounds(shape),
                     fmt::format("  <path fill=\"#4a6f9b\" fill-rule=\"evenodd\" d=\"{}\"/>\n",
                                 fmt::join(subpaths, "\n    ")));
}

}  // namespace mechc
