#pragma once

#include <vector>

#include "core/history/frame.h"

// Rules that pick faces and edges of a body. They are plain values: worker/query answers them.
namespace mechc::part {

// Picks the flat faces that look along `facing` and lie furthest in that direction. A slanted
// direction need only be right to three decimals.
struct FaceQuery {
  Vector facing{};
};

// It never picks a seam, or an edge between tangent faces.
struct EdgeQuery {
  enum Rule {
    kEvery,
    kOfFaces,   // Picks the edges of `faces`.
    kParallel,  // Picks the straight edges that run along `vector`.
    kStraight,
    kCircular,
    kConcave,
    kConvex,
    kNear,   // Picks the one edge that is nearest the point `vector`.
    kAnyOf,  // Picks the edges that fit any of `terms`.
    kAllOf,  // Picks the edges that fit all of `terms`.
  };

  Rule rule = kEvery;
  Vector vector{};
  FaceQuery faces{};
  std::vector<EdgeQuery> terms{};
};

}  // namespace mechc::part
