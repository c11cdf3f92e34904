#include "core/script/world_planes.h"

#include <algorithm>
#include <utility>

namespace mechc {

bool IsZero(const part::Number& number) { return number.IsConstant() && number.value == 0; }

bool IsZero(const part::Vector& vector) {
  return std::ranges::all_of(vector, [](const part::Number& number) { return IsZero(number); });
}

std::optional<WorldPlane> AsWorldPlane(const part::Frame& frame) {
  const std::optional<part::WorldAxis> normal = AsWorldAxis(frame.z);
  const std::optional<part::WorldAxis> u = frame.x ? AsWorldAxis(*frame.x) : std::nullopt;
  if (!normal || !u || !IsZero(frame.offset)) return std::nullopt;
  const std::string name = std::string("xyz").erase(normal->index, 1);
  // On xz, u is x and v is z, so the right-handed normal is -y.
  if (u->Name() != std::string{'+', name[0]} || (normal->sign < 0) != (name == "xz")) {
    return std::nullopt;
  }
  part::Vector origin = frame.origin;
  part::Number offset = std::exchange(origin.at(normal->index), {});
  if (!IsZero(origin)) return std::nullopt;
  return WorldPlane{name, std::move(offset)};
}

}  // namespace mechc
