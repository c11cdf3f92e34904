#include "core/export/svg.h"

#include <absl/strings/str_replace.h>

#include "core/export/decimal.h"
#include "core/export/material_colours.h"
#include "core/export/material_layers.h"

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

std::string WriteSvg(const Shape& whole, const std::vector<Region>& regions) {
  std::string elements;
  for (size_t i = 0; i < regions.size(); ++i) {
    elements += fmt::format(
        "  <g id=\"{}\"><path fill=\"#{:06x}\" fill-rule=\"evenodd\" "
        "d=\"{}\"><title>{}</title></path></g>\n",
        MaterialLayer(i, regions[i].material.name), MaterialColour(i),
        fmt::join(Mapped(regions[i].loops, SvgPath), "\n    "), SvgText(regions[i].material.name));
  }
  return SvgDocument(Bounds(whole), elements);
}

std::string SvgText(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

}  // namespace mechc
