#pragma once

#include <vector>

#include "core/geometry/loop.h"

// A shape is the finished loops of a section, with material to their left. No two loops touch.
namespace mechc {

struct Shape {
  Loop outline{};
  std::vector<Loop> bores{};
  std::vector<Loop> channels{};
  std::vector<Loop> other_outlines{};  // Only a composite of several bodies has these.

  // Visits the outline, the bores, the channels, then any other outlines.
  template <typename Visitor>
  void ForEachLoop(Visitor visit) const {
    visit(outline);
    for (const Loop& bore : bores) visit(bore);
    for (const Loop& channel : channels) visit(channel);
    for (const Loop& other : other_outlines) visit(other);
  }
};

inline Box Bounds(const Shape& shape) {
  Box bounds = Bounds(shape.outline);
  for (const Loop& other : shape.other_outlines) bounds.Include(Bounds(other));
  return bounds;
}

// Returns the loops in the order of ForEachLoop.
inline std::vector<Loop> LoopsOf(const Shape& shape) {
  std::vector<Loop> loops;
  shape.ForEachLoop([&](const Loop& loop) { loops.push_back(loop); });
  return loops;
}

// The channels are left alone, since they are plain rectangles and have no slivers.
inline Shape WithoutSlivers(Shape shape, double shortest) {
  shape.outline = WithoutSlivers(shape.outline, shortest);
  for (Loop& bore : shape.bores) bore = WithoutSlivers(bore, shortest);
  for (Loop& other : shape.other_outlines) other = WithoutSlivers(other, shortest);
  return shape;
}

}  // namespace mechc
