#pragma once

#include <vector>

#include "core/geometry/moments.h"
#include "core/section/radii.h"

// The report holds what is measured on a finished section, in mm. Every figure except `straps`
// describes the printed material.
namespace mechc {

struct Report {
  Inertia shell{};
  PrincipalAxes principal{};
  Point section_modulus{};  // It is for bending about x and about y, to the furthest fibre.
  Point gyration_radius{};  // Its x and y are the radii about the x and y axes.
  double least_gyration_radius = 0;
  double perimeter = 0;
  Point envelope{};
  std::optional<double> min_wall{};  // It is unset if the section has no wall, fin or neck.
  int parts = 0;
  int channels = 0;
  int bundle_count = 0;
  Inertia straps{};  // This covers all bundles together, each centred in its channel.
  std::vector<NamedValue> extras{};

  int StrapCount() const { return channels * bundle_count; }
};

// Measures any shape, and leaves `extras` empty. `least_wall` is infinite if there is no wall.
Report MeasureSection(const Values& values, const std::vector<Channel>& channels,
                      const Shape& shape, double least_wall);

// Measures a catalogue profile, including its extras.
Report MeasureSection(const Specification& spec, const Layout& layout, const RoundedShape& rounded);

}  // namespace mechc
