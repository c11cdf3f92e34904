#pragma once

#include "core/drawing/outlines.h"

// Decides whether an outline of an SVG shows, from the fills that are painted over and under it.
namespace mechc::drawing {

struct Surroundings {
  std::vector<const Outline*> same;  // These are the outline, and then those that repeat it.
  std::vector<const Outline*> around{};
  std::vector<const Outline*> touching{};  // These others cross it or touch it.
};

// Returns whether two outlines are shown as one region where they overlap.
bool AreOnePaint(const Outline& a, const Outline& b);

// Returns whether the outline's own fill lies on both sides of it, so that it bounds nothing. It
// refuses one that could as well be a hole as not.
bool IsCovered(const Surroundings& surroundings);

}  // namespace mechc::drawing
