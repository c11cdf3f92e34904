#include "worker/blend/hoop.h"

#include <utility>

namespace mechc::worker {

std::vector<Hoop> HoopsAmong(const std::vector<Crease>& creases) {
  std::vector<std::optional<size_t>> next(creases.size());
  for (const auto& [vertex, ends] : JunctionsOf(creases)) {
    if (ends.size() != 2 || ends[0].is_last == ends[1].is_last) continue;
    const Crease& one = creases[ends[0].crease];
    const Crease& other = creases[ends[1].crease];
    const int arriving = ends[0].is_last ? 0 : 1;
    if (one.one.IsSame(other.one) && one.other.IsSame(other.other) &&
        RunsOn(ends[0], ends[1], kTangentAngle)) {
      next[ends[arriving].crease] = ends[1 - arriving].crease;
    }
  }
  std::vector<Hoop> hoops;
  for (size_t first = 0; first < creases.size(); ++first) {
    Hoop hoop;
    size_t at = first;
    while (const std::optional<size_t> following = std::exchange(next[at], std::nullopt)) {
      hoop.push_back(creases[at]);
      at = *following;
    }
    if (!hoop.empty() && at == first) hoops.push_back(std::move(hoop));
  }
  return hoops;
}

}  // namespace mechc::worker
