#include "core/picture/annotation.h"

#include <algorithm>
#include <array>

#include "core/export/decimal.h"
#include "core/font/font.h"

namespace mechc {
namespace {

constexpr double kHeadLength = 2.4;

void AddArrowhead(Point tip, Point direction, Colour colour, Page& page) {
  const Point base = tip - direction * kHeadLength;
  const Point half_width = Left(direction) * (kHeadLength / 5);
  page.figures.push_back(
      {.paths = {SharpLoop(std::array{tip, base + half_width, base - half_width})},
       .fill = colour,
       .stroke = colour});
}

// Returns a label that stands clear of a point, on the side that `direction` points to.
Label Beside(Point at, Point direction, std::string text) {
  constexpr double kSideways = 0.5;
  Label label{at + direction * 3, std::move(text), Label::kMiddle};
  if (direction.x > kSideways) label.anchor = Label::kStart;
  if (direction.x < -kSideways) label.anchor = Label::kEnd;
  if (label.anchor != Label::kMiddle) label.at.x -= direction.x;
  return label;
}

}  // namespace

std::string Millimetres(double length) { return Decimal(length, 3); }

std::string Heading(const Member& member) {
  return fmt::format("{} member, {} mm long", member.section.resolved.Name(),
                     Millimetres(member.length_mm));
}

Path Line(Point from, Point to) { return {{from, to}}; }

void AddArrow(Point tail, Point tip, Colour colour, Page& page) {
  page.figures.push_back({.paths = {Line(tail, tip)}, .stroke = colour});
  AddArrowhead(tip, Unit(tip - tail), colour, page);
}

void AddDimension(Point from, Point to, Point offset, std::string text, Page& page) {
  const Point outward = Unit(offset);
  page.figures.push_back(
      {.paths = {Line(from + outward, from + offset + outward),
                 Line(to + outward, to + offset + outward), Line(from + offset, to + offset)}});
  const Point along = Unit(to - from);
  // Where there is no room between the lines, the heads point in from outside.
  const Point onward = Length(to - from) > 3 * kHeadLength ? along : -along;
  AddArrowhead(from + offset, -onward, kInk, page);
  AddArrowhead(to + offset, onward, kInk, page);
  page.labels.push_back(Beside((from + to) / 2 + offset, outward, std::move(text)));
}

void AddTitle(std::string heading, std::string detail, Page& page) {
  constexpr double kMargin = 6;
  constexpr double kHeadingSize = 4.4;
  // One more margin is kept spare, since Cairo rounds each letter's width to whole pixels.
  const double room = page.size.x - 3 * kMargin;
  const double size = std::min(kHeadingSize, room / TextWidth(heading).value());
  page.labels.push_back(
      {.at = {kMargin, page.size.y - 7}, .text = std::move(heading), .size = size});
  const double detail_size = std::min(kTextSize, room / TextWidth(detail).value());
  page.labels.push_back(
      {.at = {kMargin, page.size.y - 13}, .text = std::move(detail), .size = detail_size});
}

void AddScaleBar(double scale, Page& page) {
  constexpr double kLongest = 40;
  constexpr double kHalfTick = 1;
  const double decade = std::pow(10.0, std::floor(std::log10(kLongest / scale)));
  double length = decade;
  for (const double factor : {2, 5}) {
    if (factor * decade * scale <= kLongest) length = factor * decade;
  }
  const Point right{page.size.x - 6, 4};
  const Point left = right - Point{length * scale, 0};
  const Point tick{0, kHalfTick};
  page.figures.push_back({.paths = {Line(left, right), Line(left - tick, left + tick),
                                    Line(right - tick, right + tick)},
                          .stroke_width = kOutlineWidth});
  page.labels.push_back({left - Point{2, 0}, Decimal(length, 6) + " mm", Label::kEnd});
}

void AddAxes(std::initializer_list<Axis> axes, Page& page) {
  constexpr double kArrowLength = 10;
  constexpr double kRoomForLetter = 6;
  Point origin{7, 11};
  for (const Axis& axis : axes) {
    origin = {std::max(origin.x, kRoomForLetter - axis.toward.x * kArrowLength),
              std::max(origin.y, kRoomForLetter - axis.toward.y * kArrowLength)};
  }
  constexpr std::array<Colour, 3> kColours{0xc62828, 0x1b7f3b, 0x1d4ed8};
  for (const auto& [index, toward] : axes) {
    if (Length(toward) < 0.1) continue;
    const Point tip = origin + toward * kArrowLength;
    AddArrow(origin, tip, kColours[index], page);
    Label label = Beside(tip, Unit(toward), {"xyz"[index]});
    label.colour = kColours[index];
    page.labels.push_back(std::move(label));
  }
}

}  // namespace mechc
