#pragma once

#include <string>

namespace mechc::drawing {

// Returns a paint, which is in lower case, in one spelling: "#rrggbb" for a plain colour, and
// nothing for one that does not show. Any other, such as a gradient or a rare name, stays as it is.
std::string PlainPaint(std::string paint);

}  // namespace mechc::drawing
