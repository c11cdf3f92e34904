// Finds the best values for the free parameters of one design.
//
// The search tries a grid over their ranges, and then finer grids around the best points so far,
// both with straps and without. After each grid, the lines that may win are followed up to the
// limits. If no parameter is free, the search is just that one design.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "client/cli/sweep/leaders.h"

namespace mechc::cli::sweep {

// The search chooses this parameter's value. Its first grid runs from `from` to `to`, and later
// grids may go anywhere in the parameter's own range.
struct FreeParameter {
  const v1::Parameter* parameter;
  double from;
  double to;
};

class Search {
 public:
  Search(Design given, std::vector<FreeParameter> free_parameters);

  // No search with this many free parameters tries more points than this.
  static int64_t MostPoints(size_t free_count);
  int64_t MostPoints() const { return MostPoints(free_parameters_.size()); }

  // Returns the designs to try now, or none when the search is over. Call it again once each design
  // has been rejected or passed to Consider.
  std::vector<Design> Next();

  // If the rejection only says that free sizes are too small, queues the design again with those
  // sizes at their lower limits, and returns true. This is how the search learns those limits.
  bool RetryIfTooSmall(const Design& design, const v1::Rejection& rejection);

  void Consider(const JudgedBeam& point) { Add(point, leaders_); }
  void ConsiderWithoutStraps(const JudgedBeam& shell) { Add(shell, shell_leaders_); }

  // If no point passes, the best is the one nearest to the limits. It is null if none was built.
  const JudgedBeam* Best() const { return leaders_.front().Best(); }
  const JudgedBeam* BestWithoutStraps() const { return shell_leaders_.front().Best(); }

 private:
  using Grid = std::vector<std::vector<int64_t>>;  // The values of each free parameter.

  void Add(const JudgedBeam& point, std::vector<Leaders>& leaders) const;
  Place PlaceOf(const Design& design) const;
  Design DesignAt(const Place& place) const;
  void Propose(const Place& place);
  void ProposeGrid(const Grid& grid);
  void Refine();
  Grid GridAbout(const Place& place) const;

  Design given_;
  std::vector<FreeParameter> free_parameters_;
  int round_ = 0;
  int64_t points_left_;  // A design that is retried counts once.
  std::set<Place> seen_;
  // For each place that this round tried along a line, this holds the line's axis.
  std::map<Place, size_t> line_axes_;
  std::vector<Design> proposed_;
  // There is one set of leaders for each axis that lines run along. All have the same best point.
  std::vector<Leaders> leaders_;
  std::vector<Leaders> shell_leaders_;  // These rank the shells without their straps.
};

}  // namespace mechc::cli::sweep
