#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "client/cli/sweep/leaders.h"

namespace mechc::cli::sweep {

// A parameter that the search chooses.
struct Freedom {
  const v1::Parameter* parameter;
  double from;  // The ends of the first grid. Later ones keep to the parameter's own range.
  double to;
};

// Finds the best values for a design's free parameters: a grid over their ranges, then finer grids
// about the best points so far, with their straps and without. After each grid, the lines that may
// win are followed up to the limits. With no parameter free, it is that one design.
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

  void Consider(const Judged& point) { Add(point, leaders_); }
  void ConsiderWithoutStraps(const Judged& shell) { Add(shell, shell_leaders_); }

  // The nearest to the limits, if none passes. Null if none was built.
  const Judged* Best() const { return leaders_.front().Best(); }
  const Judged* BestWithoutStraps() const { return shell_leaders_.front().Best(); }

 private:
  using Grid = std::vector<std::vector<int64_t>>;  // The values of each free parameter.

  void Add(const Judged& point, std::vector<Leaders>& leaders) const;
  Place PlaceOf(const Design& design) const;
  Design DesignAt(const Place& place) const;
  void Propose(const Place& place);
  void ProposeGrid(const Grid& grid);
  void Refine();
  Grid GridAbout(const Place& place) const;

  Design given_;
  std::vector<Freedom> freedoms_;
  int round_ = 0;
  int64_t points_left_;  // A design that is mended counts once.
  std::set<Place> seen_;
  std::map<Place, size_t> line_axes_;  // Of the places that this round tried along a line.
  std::vector<Design> proposed_;
  std::vector<Leaders> leaders_;        // For each way that lines run. All have the same best.
  std::vector<Leaders> shell_leaders_;  // The same with no straps.
};

}  // namespace mechc::cli::sweep
