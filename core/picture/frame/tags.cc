#include "core/picture/frame/tags.h"

#include "core/font/font.h"
#include "core/geometry/rectangle.h"
#include "core/picture/annotation.h"
#include "core/picture/page_png.h"

namespace mechc {
namespace {

constexpr double kTagTextSize = 2.8;

}  // namespace

void Tags::Cover(const std::string& text, std::span<const Point> places, Colour colour) {
  const Point half = HalfSizeOf(text);
  for (const Point at : places) {
    if (IsClear({at - half, at + half})) return Set(text, {at - half, at + half}, colour);
  }
  PointTo(text, places.front(), colour);
}

// It first tries the side that is away from the middle of the page.
void Tags::PointTo(const std::string& text, Point place, Colour colour) {
  const Point half = HalfSizeOf(text);
  const double out = place.x < page_.size.x / 2 ? -1 : 1;
  for (const Point step :
       {Point{5, 4}, {5, -4}, {-5, 4}, {-5, -4}, {9, 9}, {9, -9}, {-9, 9}, {-9, -9}}) {
    const Point end = place + Point{out * step.x, step.y};
    const Point at = end + Point{std::copysign(half.x, out * step.x), 0};
    if (!IsClear({at - half, at + half})) continue;
    page_.figures.push_back({.paths = {Line(place, end)}, .stroke = colour});
    return Set(text, {at - half, at + half}, colour);
  }
  ++left_out_;
}

Point Tags::HalfSizeOf(const std::string& text) {
  return Point{TextWidth(text).value() / 2 + 0.3, 0.7} * kTagTextSize;
}

bool Tags::IsClear(const Box& box) const {
  return box.min.x > 0 && box.max.x < page_.size.x &&
         std::ranges::none_of(taken_,
                              [&](const Box& other) { return SquaredDistance(box, other) == 0; });
}

void Tags::Set(const std::string& text, const Box& box, Colour colour) {
  taken_.push_back(box);
  page_.figures.push_back({.paths = {LoopRound(box)}, .fill = kPaper, .stroke = kGuideColour});
  page_.labels.push_back({box.Centre(), text, Label::kMiddle, kTagTextSize, colour});
}

}  // namespace mechc
