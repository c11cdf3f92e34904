#include "client/cli/sweep/leaders.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace mechc::cli::sweep {
namespace {

// No point between two others is better than this, if each figure only rises or only falls there.
Verdict BoundBetween(const Verdict& a, const Verdict& b) {
  Verdict bound{.score = std::max(a.score, b.score)};
  for (size_t i = 0; i < bound.excess.size(); ++i) {
    bound.excess[i] = std::min(a.excess[i], b.excess[i]);
  }
  return bound;
}

}  // namespace

void Leaders::Add(const Place& place, const JudgedBeam& point, bool is_for_other_axis) {
  const Place line = LineOf(place);
  lines_[line].emplace(place.empty() ? 0 : place[axis_], point.verdict);
  if (!is_for_other_axis) changed_lines_.insert(line);

  const auto is_beaten = [&](const Leader& leader) {
    return point.verdict.Beats(leader.point.verdict);
  };
  if (leaders_.size() == count_ && !is_beaten(leaders_.back())) return;
  const auto rival = std::ranges::find_if(
      leaders_, [&](const Leader& leader) { return LineOf(leader.place) == line; });
  if (rival != leaders_.end()) {
    if (!is_beaten(*rival)) return;
    leaders_.erase(rival);
  }
  leaders_.insert(std::ranges::find_if(leaders_, is_beaten), {place, point});
  if (leaders_.size() > count_) leaders_.pop_back();
}

std::vector<Place> Leaders::NextAlongLines() {
  std::vector<Place> places;
  for (const Place& key : std::exchange(changed_lines_, {})) {
    const Line& line = lines_.at(key);
    const auto best = std::ranges::min_element(
        line, [](const auto& a, const auto& b) { return a.second.Beats(b.second); });
    std::vector<Line::const_iterator> neighbours;
    if (best != line.begin()) neighbours.push_back(std::prev(best));
    if (std::next(best) != line.end()) neighbours.push_back(std::next(best));
    for (const auto& neighbour : neighbours) {
      const int64_t gap = neighbour->first - best->first;
      if (std::abs(gap) > 1 &&
          BoundBetween(best->second, neighbour->second).Beats(Best()->verdict)) {
        places.push_back(WithValue(key, best->first + gap / 2));
      }
      // A line whose best point is its last is followed further.
      if (neighbours.size() == 1) places.push_back(WithValue(key, best->first - 2 * gap));
    }
  }
  return places;
}

void Leaders::ForgetOtherLines() {
  std::map<Place, Line> kept;
  for (const Leader& leader : leaders_) kept.insert(lines_.extract(LineOf(leader.place)));
  lines_ = std::move(kept);
  changed_lines_.clear();
}

Place Leaders::WithValue(Place place, int64_t value) const {
  if (!place.empty()) place[axis_] = value;
  return place;
}

}  // namespace mechc::cli::sweep
