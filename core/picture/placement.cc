#include "core/picture/placement.h"

#include <algorithm>
#include <array>

#include "core/export/decimal.h"
#include "core/geometry/arcs.h"

namespace mechc {
namespace {

double StandardScaleFor(Point envelope) {
  const double most =
      std::min(kDrawingArea.Size().x / envelope.x, kDrawingArea.Size().y / envelope.y);
  constexpr auto kRatios = std::to_array<double>({1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10});
  const double ratio = std::max(most, 1 / most);
  const double decade = std::pow(10, std::floor(std::log10(ratio)));
  const auto* above = std::upper_bound(kRatios.begin() + 1, kRatios.end() - 1, ratio / decade);
  return most >= 1 ? above[-1] * decade : 1 / (*above * decade);
}

}  // namespace

Placement::Placement(const Box& shown)
    : scale(StandardScaleFor(shown.Size())),
      origin(kDrawingArea.Centre() - shown.Centre() * scale) {}

std::string Placement::Ratio() const {
  return fmt::format("{}:{}", Decimal(std::max(scale, 1.0), 1),
                     Decimal(std::max(1 / scale, 1.0), 1));
}

Path RectanglePath(const Box& box) {
  return SharpLoop(
      std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}});
}

Path CirclePath(Point centre, double radius) {
  return WithShortArcs(std::array{WholeCircle(centre, radius)});
}

}  // namespace mechc
