#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

// The values of a search's free parameters, in hundredths of their unit.
using Place = std::vector<int64_t>;

// The best points of a search. A line is the points that differ in one chosen parameter only, and
// each line has at most one leader.
//
// The best beam usually lies on a limit. A grid's best points are those that happen to lie nearest
// that limit, wherever they are along it. So lines are compared only after a bisection has taken
// them up to the limit, or has shown that they cannot win.
class Leaders {
 public:
  struct Leader {
    Place place;
    Judged point;
  };

  // `axis` is the index of the parameter that changes along a line.
  Leaders(size_t axis, size_t count) : axis_(axis), count_(count) {}

  // A point that was tried for a line along another axis may lead, but starts no bisection here.
  void Add(const Place& place, const Judged& point, bool is_for_other_axis);

  // The next places to try on the lines that have gained a point since the last call.
  std::vector<Place> NextAlongLines();
  // Frees the memory of the lines that have no leader.
  void ForgetOtherLines();

  size_t axis() const { return axis_; }
  const std::vector<Leader>& all() const { return leaders_; }  // The best is first.
  const Judged* Best() const { return leaders_.empty() ? nullptr : &leaders_.front().point; }

 private:
  using Line = std::map<int64_t, Verdict>;  // By the value along the line.

  Place WithValue(Place place, int64_t value) const;
  Place LineOf(const Place& place) const { return WithValue(place, 0); }

  size_t axis_;
  size_t count_;  // The most leaders to keep.
  std::vector<Leader> leaders_;
  std::map<Place, Line> lines_;
  std::set<Place> changed_lines_;
};

}  // namespace mechc::cli::sweep
