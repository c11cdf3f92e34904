#include "core/picture/section_plane.h"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/picture/annotation.h"
#include "core/picture/camera.h"
#include "core/rejection/limits.h"

namespace mechc {
namespace {

using Eigen::Vector3d;

std::string PlaneText(const Triple& normal, const Vector3d& through) {
  for (int axis = 0; axis < 3; ++axis) {
    if (normal[(axis + 1) % 3] != 0 || normal[(axis + 2) % 3] != 0) continue;
    return fmt::format("at {} = {}", "xyz"[axis],
                       absl::StrReplaceAll(Millimetres(through[axis]), {{"-", "−"}}));
  }
  return fmt::format("through {}, normal {}", PointText(through), DirectionText(normal));
}

}  // namespace

std::optional<PlacedSection> PlaceSection(const ViewRequest& view, const Surface& surface,
                                          const Vector3d& centre, Rejection& rejection) {
  const SectionPlane& asked = view.section.value();
  const Vector3d normal = UnitVector(asked.normal);
  const Vector3d origin(asked.origin.value_or(Triple{}).data());
  const bool is_central = !asked.origin && !asked.offset;
  const double offset = is_central ? normal.dot(centre) : asked.offset.value_or(0);

  // The offset is first brought near the part, since a huge one would leave the limit no digits.
  const double middle = normal.dot(centre - origin);
  const double reach = surface.bounds.diagonal().norm();
  const double near = std::clamp(offset, middle - reach, middle + reach);
  const Vector3d through = is_central ? centre : origin + normal * near;
  if (const double shift = ShiftToCut(surface, Plane(normal, through)); shift != 0) {
    const std::string path = view.path + ".offset";
    const Bound bound = shift > 0 ? Bound::kMin : Bound::kMax;
    rejection.Add(PastLimit({Scope::kRequest, path, "mm", offset, !asked.offset},
                            Reason::kTouchesNothing, {bound, near + shift},
                            "for the plane to cut the part"));
    return std::nullopt;
  }
  const bool faces_viewer = normal.dot(UnitVector(view.from)) > 0;
  return PlacedSection{Plane(faces_viewer ? normal : -normal, through),
                       "Section " + PlaneText(asked.normal, through)};
}

}  // namespace mechc
