// Keeps the best points of a search, and bisects towards the limits from them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

// A Place holds the value of each free parameter, in hundredths of its unit.
using Place = std::vector<int64_t>;

// A line is a set of points that differ only in one chosen parameter. A leader is one of the best
// points, and each line has at most one.
//
// The best beam usually lies on a limit. A grid's best points are those that happen to lie nearest
// that limit, wherever they are along it. So lines are compared only after a bisection has taken
// them up to the limit, or has shown that they cannot win.
class Leaders {
 public:
  struct Leader {
    Place place;
    JudgedBeam point;
  };

  // `axis` is the index of the parameter that changes along a line.
  Leaders(size_t axis, size_t count) : axis_(axis), count_(count) {}

  // A point that was tried for a line along another axis may lead, but starts no bisection here.
  void Add(const Place& place, const JudgedBeam& point, bool is_for_other_axis);

  // Returns the next places to try on the lines that have gained a point since the last call.
  std::vector<Place> NextAlongLines();
  // Frees the memory of the lines that have no leader.
  void ForgetOtherLines();

  size_t axis() const { return axis_; }
  const std::vector<Leader>& all() const { return leaders_; }  // The best is first.
  const JudgedBeam* Best() const { return leaders_.empty() ? nullptr : &leaders_.front().point; }

 private:
  using Line = std::map<int64_t, Verdict>;  // The key is the value along the line.

  Place WithValue(Place place, int64_t value) const;
  Place LineOf(const Place& place) const { return WithValue(place, 0); }

  size_t axis_;
  size_t count_;  // The most leaders to keep.
  std::vector<Leader> leaders_;
  std::map<Place, Line> lines_;
  std::set<Place> changed_lines_;
};

}  // namespace mechc::cli::sweep
