#include "core/history/frame.h"

#include <algorithm>

#include <fmt/format.h>

namespace mechc::part {

Xyz ValueOf(const Vector& vector) { return {vector[0].value, vector[1].value, vector[2].value}; }

Vector WorldAxis::AsVector() const {
  Vector vector;
  vector.at(index) = Number::Constant(sign);
  return vector;
}

std::optional<WorldAxis> AsWorldAxis(const Vector& direction) {
  if (!std::ranges::all_of(direction, &Number::IsConstant) ||
      std::ranges::count(direction, 0.0, &Number::value) != 2) {
    return std::nullopt;
  }
  const auto* along = std::ranges::find_if(direction, [](const Number& n) { return n.value != 0; });
  return WorldAxis{static_cast<int>(along - direction.begin()), along->value > 0 ? 1 : -1};
}

std::string DirectionInWords(const Vector& direction) {
  if (const std::optional<WorldAxis> axis = AsWorldAxis(direction)) return axis->Name();
  const auto [x, y, z] = ValueOf(direction);
  return fmt::format("[{:g}, {:g}, {:g}]", x, y, z);
}

Axes AxesOf(const Frame& frame) {
  constexpr Xyz kUp{0, 0, 1};
  const Xyz z = ValueOf(frame.z).Unit();
  const Xyz level = z.IsParallelTo(kUp) ? Xyz{1, 0, 0} : kUp.Cross(z);
  const Xyz y = z.Cross(frame.x ? ValueOf(*frame.x) : level).Unit();
  return {ValueOf(frame.origin) + z * frame.offset.value, y.Cross(z), y, z};
}

}  // namespace mechc::part
