#pragma once

#include <optional>
#include <string>

#include "core/picture/clipping.h"
#include "core/picture/view_request.h"
#include "core/rejection/rejection.h"

// Finds where a requested section cuts a part.
namespace mechc {

struct PlacedSection {
  Plane plane;  // Its normal points to the viewer's side.
  std::string description;
};

// `centre` is that of the part's true bounding box. A plane that cuts no material is rejected, with
// the nearest offset that does as the limit.
std::optional<PlacedSection> PlaceSection(const ViewRequest& view, const Surface& surface,
                                          const Eigen::Vector3d& centre, Rejection& rejection);

}  // namespace mechc
