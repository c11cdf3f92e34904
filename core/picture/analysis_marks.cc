#include "core/picture/analysis_marks.h"

#include <algorithm>

#include "core/export/decimal.h"
#include "core/picture/annotation.h"

namespace mechc {
namespace {

constexpr Colour kPrincipalAxisColour = 0x6d28a8;
constexpr Colour kShearCentreColour = 0x00695c;

// Draws a centre line, of long and short dashes, that starts with a long dash.
void AddChainLine(Point from, Point to, Figure& figure) {
  constexpr double kLong = 4.5;
  constexpr double kShort = 0.7;
  constexpr double kGap = 0.9;
  const double length = Length(to - from);
  const Edge line{from, to};
  bool is_long = true;
  for (double start = 0; start < length; is_long = !is_long) {
    const double end = std::min(start + (is_long ? kLong : kShort), length);
    figure.paths.push_back({line.Between(start / length, end / length)});
    start = end + kGap;
  }
}

// Returns where a ray from a point in the box is a little way past the box.
Point PastBox(const Box& box, Point from, Point direction) {
  constexpr double kOverhang = 2.5;
  double reach = Box::kFar;
  for (const auto axis : {&Point::x, &Point::y}) {
    if (direction.*axis == 0) continue;
    const Point side = direction.*axis > 0 ? box.max : box.min;
    reach = std::min(reach, (side.*axis - from.*axis) / direction.*axis);
  }
  return from + direction * (reach + kOverhang);
}

// The ring is large enough to show round the centroid's cross.
Figure ShearCentreMark(Point at, std::string_view id = {}) {
  return {.paths = {CirclePath(at, 2), CirclePath(at, 0.2)},
          .stroke = kShearCentreColour,
          .stroke_width = 0.45,
          .id = id};
}

}  // namespace

void AddAnalysisMarks(const Findings& findings, const Placement& place, const Box& drawn,
                      Page& page) {
  constexpr double kClear = 2.4;  // The axes start this far out, and so leave the cross clear.
  const Point centroid = place(findings.centroid);
  const Point major = Direction(findings.principal_angle_deg);
  Figure axes{.stroke = kPrincipalAxisColour, .stroke_width = 0.25, .id = "principal-axes"};
  for (const auto& [direction, name] : {std::pair(major, "u"), std::pair(Left(major), "v")}) {
    const Point tip = PastBox(drawn, centroid, direction);
    AddChainLine(centroid + direction * kClear, tip, axes);
    AddChainLine(centroid - direction * kClear, PastBox(drawn, centroid, -direction), axes);
    page.labels.push_back(
        {tip + direction * 2.2, name, Label::kMiddle, kTextSize, kPrincipalAxisColour});
  }
  page.figures.push_back(std::move(axes));

  constexpr double kFoot = 4.5;
  Figure key{.stroke = kPrincipalAxisColour, .stroke_width = 0.25};
  AddChainLine({30, kFoot}, {40, kFoot}, key);
  page.figures.push_back(std::move(key));
  page.labels.push_back({{42, kFoot},
                         fmt::format("principal axes, the major u at {}°",
                                     Decimal(findings.principal_angle_deg, 2))});
  if (!findings.shear_centre) return;
  const auto [x, y] = *findings.shear_centre;
  page.figures.push_back(ShearCentreMark(place(*findings.shear_centre), "shear-centre"));
  page.figures.push_back(ShearCentreMark({114, kFoot}));
  page.labels.push_back(
      {{118, kFoot}, fmt::format("shear centre ({}, {})", Decimal(x, 2), Decimal(y, 2))});
}

}  // namespace mechc
