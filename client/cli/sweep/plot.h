// Draws a sweep as an SVG plot of stiffness against mass, with a colour for each profile.
#pragma once

#include <string>
#include <vector>

#include "client/cli/sweep/goal.h"
#include "client/cli/sweep/tally.h"

namespace mechc::cli::sweep {

class Plot {
 public:
  struct Dot {
    float mass;
    float stiffness;
  };

  Plot(const std::vector<const v1::Profile*>& profiles, const Goal& goal)
      : profiles_(profiles), goal_(goal), dots_(profiles.size()) {}

  void Add(const Beam& beam);

  // Marks the tally's front, winner and baseline. At least one beam must have passed.
  std::string Svg(const Tally& tally) const;

 private:
  Dot DotOf(const Beam& beam) const;

  std::vector<const v1::Profile*> profiles_;
  const Goal& goal_;
  std::vector<std::vector<Dot>> dots_;  // Indexed by profile.
};

}  // namespace mechc::cli::sweep
