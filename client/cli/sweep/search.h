#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

// A parameter that the search chooses.
struct Freedom {
  const v1::Parameter* parameter;
  double from;  // The ends of the first grid. Later ones keep to the parameter's own range.
  double to;
};

// Finds the best values for a design's free parameters: a grid over their ranges, then finer grids
// about the best points so far, with their straps and without. With none free, it is that one
// design.
class Search {
 public:
  Search(Design given, std::vector<Freedom> freedoms);

  // No search with this many free parameters tries more.
  static int64_t MostPoints(size_t freedom_count);
  int64_t MostPoints() const { return MostPoints(freedoms_.size()); }

  // The designs to try now. Ask again once each is mended or considered. None when it is over.
  std::vector<Design> Next();

  // Whether the rejection only says that free sizes are too small. They are then tried at their
  // smallest, which is how the search learns where that is.
  bool Mend(const Design& design, const v1::Rejection& rejection);

  void Consider(const Judged& point) { AddLeader(point, leaders_); }
  void ConsiderWithoutStraps(const Judged& shell) { AddLeader(shell, shell_leaders_); }

  // The nearest to the limits, if none passes. Null if none was built.
  const Judged* Best() const { return leaders_.empty() ? nullptr : &leaders_.front(); }
  const Judged* BestWithoutStraps() const {
    return shell_leaders_.empty() ? nullptr : &shell_leaders_.front();
  }

 private:
  using Place = std::vector<int64_t>;  // The free values, in hundredths of their unit.

  static void AddLeader(const Judged& point, std::vector<Judged>& leaders);

  Place PlaceOf(const Design& design) const;
  Design DesignAt(const Place& place) const;
  void Propose(const Place& place);
  void ProposeGrid(const Place& corner, int64_t points_each_way);
  void Refine();

  Design given_;
  std::vector<Freedom> freedoms_;
  Place steps_;
  int rounds_left_;
  int64_t points_left_;  // For the rounds so far. A design that is mended counts once.
  std::set<Place> seen_;
  std::vector<Design> proposed_;
  std::vector<Judged> leaders_;        // The best first.
  std::vector<Judged> shell_leaders_;  // The same with no straps.
};

}  // namespace mechc::cli::sweep
