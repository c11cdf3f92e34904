#pragma once

#include "core/intent/params.h"

// The standard sizes of screws, and of the holes for them.
namespace mechc::part {

struct Screw {
  double diameter_mm = 0;
  double pitch_mm = 0;
  double tap_drill_mm = 0;
  // These are the close, normal and loose clearance holes. They are 0 if the standard has none.
  std::array<double, 3> clearance_mm{};
};

// Reads the param "size", such as M8, M8x1, #6, 6-32 or 1/4-20 UNC. With no pitch it is coarse.
std::optional<Screw> ReadScrew(Params& params);

}  // namespace mechc::part
