#pragma once

#include "core/section/custom/ring.h"

// The exact booleans of a custom section. Every decision is exact, and only results are rounded.
namespace mechc::custom {

// Returns the boundary of what some solid and no void covers, with the material to its left. Each
// side must be a line or an arc of less than half a turn. Bodies that share only a point have a
// ring each, while a hole that touches another ring is part of that ring.
std::vector<Ring> Overlay(const std::vector<Side>& sides);

// The sides cut the plane into patches, and each piece of a side is a border of two of them.
struct Border {
  Edge edge;     // Its patch lies to its left.
  size_t patch;  // Patch 0 is the unbounded one.
  size_t twin;   // This border runs the other way along the same piece.
  size_t next;   // This border of the same patch starts where this one ends.
  // These are the positions of the sides that it lies on, and whether each runs its way.
  std::vector<std::pair<size_t, bool>> sides;
};

// Returns the borders of all patches, in an order that may differ from run to run.
std::vector<Border> BordersOf(const std::vector<Side>& sides);

}  // namespace mechc::custom
