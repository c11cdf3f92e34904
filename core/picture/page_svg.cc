#include "core/picture/page_svg.h"

#include <array>

#include "core/export/decimal.h"
#include "core/export/svg.h"

namespace mechc {
namespace {

std::string Hex(Colour colour) { return fmt::format("#{:06x}", colour); }

std::string Element(const Figure& figure) {
  return fmt::format(R"(<path{}{} fill="{}" stroke="{}" stroke-width="{}" d="{}"/>)",
                     figure.id.empty() ? "" : fmt::format(" id=\"{}\"", figure.id),
                     figure.is_union ? R"( fill-rule="nonzero")" : "",
                     figure.fill ? Hex(*figure.fill) : "none", Hex(figure.stroke),
                     Decimal(figure.stroke_width, 3),
                     fmt::join(Mapped(figure.paths, SvgPath), " "));
}

std::string Element(const Label& label) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  return fmt::format(R"(<text x="{}" y="{}" text-anchor="{}" font-size="{}" fill="{}">{}</text>)",
                     Decimal(label.Baseline().x, 3), Decimal(-label.Baseline().y, 3),
                     kAnchors[label.anchor], label.size, Hex(label.colour), SvgText(label.text));
}

}  // namespace

std::string WriteSvg(const Page& page) {
  std::vector<std::string> elements;
  elements.reserve(page.figures.size() + page.labels.size());
  for (const Figure& figure : page.figures) elements.push_back(Element(figure));
  for (const Label& label : page.labels) elements.push_back(Element(label));
  return SvgDocument({{}, page.size},
                     fmt::format(R"(  <rect y="-{1}" width="{0}" height="{1}" fill="#ffffff"/>
  <g font-family="DejaVu Sans, Verdana, sans-serif" fill-rule="evenodd" stroke-linejoin="round">
    {2}
  </g>
)",
                                 page.size.x, page.size.y, fmt::join(elements, "\n    ")));
}

}  // namespace mechc
