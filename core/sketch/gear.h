#pragma once

#include "core/geometry/contour.h"

// The outline of an involute spur gear, with the proportions of the ISO 53 basic rack.
//
// A tooth stands one module above the pitch circle, and its root lies 1.25 modules below. Under
// the base circle a flank is radial. If there are so few teeth that the tip of a mating rack would
// dig into that, the flank is undercut along the path of that tip.
namespace mechc::part {

struct GearSizes {
  double module;
  int teeth;
  double pressure_angle_deg;
  double backlash;  // Each tooth is this much thinner at the pitch circle.
};

// Returns the backlash that leaves a tip a hundredth of a module wide, or half a module if less.
double MostBacklash(const GearSizes& gear);

// The outline runs counter-clockwise about (0, 0), with a tooth that points along +x.
Contour GearOutline(const GearSizes& gear);

}  // namespace mechc::part
