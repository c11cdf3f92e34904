#include "core/picture/frame/tags.h"

#include "core/font/font.h"
#include "core/geometry/rectangle.h"
#include "core/picture/page_png.h"

namespace mechc {

void Tags::Add(const std::string& text, std::initializer_list<Point> places, Colour colour) {
  constexpr double kSize = 2.8;
  const Point half{TextWidth(text).value() * kSize / 2 + 0.9, 0.7 * kSize};
  for (const Point wanted : places) {
    const Point at{std::max(half.x, std::min(wanted.x, page_.size.x - half.x)), wanted.y};
    const Box box{at - half, at + half};
    if (std::ranges::any_of(taken_,
                            [&](const Box& other) { return SquaredDistance(box, other) == 0; }))
      continue;
    taken_.push_back(box);
    page_.figures.push_back({.paths = {LoopRound(box)}, .fill = kPaper, .stroke = kGuideColour});
    page_.labels.push_back({at, text, Label::kMiddle, kSize, colour});
    return;
  }
  ++left_out_;
}

}  // namespace mechc
