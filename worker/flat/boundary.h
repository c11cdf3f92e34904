#pragma once

#include <optional>

#include "worker/flat/stack.h"

// Traces the edges of a stack's faces.
namespace mechc::worker::flat {

// A point in space.
struct Node {
  auto operator<=>(const Node&) const = default;

  size_t vertex;
  double height;
  bool is_past_seam = false;  // If true, it is a whole turn round from where its face starts.
};

// A piece of an edge. Seen from outside, its face lies to its left.
struct Segment {
  Node from, to;
  size_t border;  // It runs along this border, or is upright if that is kNone.
  size_t other;   // This face lies to its right. On a seam that is its own.
};

using Ring = std::vector<Segment>;

struct TracedFace {
  // The narrow end of a cone.
  struct Throat {
    double radius, height;
  };

  const Patchwork* patchwork;
  size_t first_border;
  std::vector<Ring> rings;
  std::optional<Throat> throat{};  // If this is set, the face is a cone and not a cylinder.
};

// Returns the border at which a round face starts, which is where it has a gap or else its seam.
// Returns kNone for a flat face.
size_t FirstBorderOf(const Patchwork& face, const Stack& stack);

// They are in no order, and there is no seam. Throws Declined if more than two faces meet in an
// edge.
std::vector<Segment> SegmentsOf(const Patchwork& face, const Stack& stack);

// This also throws Declined if the face touches itself.
std::vector<Ring> RingsOf(const Patchwork& face, const Stack& stack, size_t first_border);

}  // namespace mechc::worker::flat
