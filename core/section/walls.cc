#include "core/section/walls.h"

#include <algorithm>

#include "core/geometry/distance.h"

namespace mechc {
namespace {

double LeastBetween(const std::vector<Loop>& loops) {
  double least = kNoDistance;
  for (size_t i = 0; i < loops.size(); ++i) {
    for (size_t j = i + 1; j < loops.size(); ++j) least = Distance(loops[i], loops[j], least);
  }
  return least;
}

}  // namespace

double OuterWall(const Shape& shape) {
  double least = kNoDistance;
  const auto measure = [&](const Loop& hole) {
    least = Encloses(shape.outline, hole.front().from) ? Distance(hole, shape.outline, least) : 0;
  };
  // The channels go first because they are nearest, which rules out most of the work on a bore.
  for (const Loop& channel : shape.channels) measure(channel);
  for (const Loop& bore : shape.bores) measure(bore);
  return least;
}

double InnerWall(const Shape& shape, double ceiling) {
  double least = std::min(ceiling, LeastBetween(shape.bores));
  for (const Loop& bore : shape.bores) {
    for (const Loop& channel : shape.channels) least = Distance(channel, bore, least);
  }
  return least;
}

double Web(const Shape& shape) { return LeastBetween(shape.channels); }

}  // namespace mechc
