#pragma once

#include <exception>

#include "core/geometry/contour.h"
#include "core/history/path_figure.h"
#include "core/rejection/rejection.h"

// Draws a path from its segments. Points that are typed to three decimals are enough: a path that
// nearly closes is closed, and curves that are nearly tangent are made so.
namespace mechc::part {

// Points that are meant to be one may lie this far apart, since each is typed to three decimals.
inline constexpr double kTypedMm = 2e-3;

struct BadSegment : std::exception {
  BadSegment(std::string_view name, Reason code, std::string text)
      : param(name), reason(code), what(std::move(text)) {}

  size_t segment = 0;
  std::string_view param;
  Reason reason;
  // This is a clause about the param or, if there is a limit, that limit's purpose.
  std::string what;
  std::optional<double> value;
  std::optional<Limit> limit;
};

// A closed path is returned counter-clockwise, and is told if it was drawn the other way. It may
// cross itself. Throws BadSegment.
Contour Traced(PathFigure& path);

}  // namespace mechc::part
