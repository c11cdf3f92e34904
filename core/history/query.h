#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history/frame.h"

// Rules that pick faces and edges of a body. They are plain values: worker/query answers them.
namespace mechc::part {

struct FaceQuery {
  enum Rule {
    // Picks the flat faces that look along `vector` and lie furthest that way, among those that
    // `makers` made if it names any. A slanted direction need only be right to three decimals.
    kFacing,
    kMadeBy,  // Picks the faces that any of `makers` made.
    kNear,    // Picks the one face that is nearest the point `vector`.
    kWithId,  // Picks the one face that has `id`.
    kFlat,
    kCylindrical,
    kAnyOf,  // Picks the faces that fit any of `terms`.
    kAllOf,  // Picks the faces that fit all of `terms`.
    kNot,    // Picks the faces that do not fit the one term.
  };

  Rule rule = kFacing;
  Vector vector{};
  std::vector<size_t> makers{};  // These are the places of steps in the history.
  std::vector<FaceQuery> terms{};
  std::string id{};
};

// Some faces that a step is placed by. They may be on a body other than the step's own.
struct FaceReference {
  FaceQuery query;
  std::string path;              // This is the selector's place in the Intent.
  std::optional<size_t> body{};  // This is unset for the step's own body.
};

// The plane of some flat faces. It looks out of the material. If it looks along a world axis, u and
// v are the coordinates of the parallel world plane. Otherwise they count from the faces' centroid.
struct FacePlane {
  FaceReference faces;
  bool is_from_centroid = false;
};

// It never picks a seam, or an edge between tangent faces.
struct EdgeQuery {
  enum Rule {
    kEvery,
    kOfFaces,   // Picks the edges of the faces that the one query in `faces` picks.
    kBetween,   // Picks the edges where the faces of the two queries in `faces` meet.
    kParallel,  // Picks the straight edges that run along `vector`.
    kStraight,
    kCircular,
    kConcave,
    kConvex,
    kNear,    // Picks the one edge that is nearest the point `vector`.
    kWithId,  // Picks the one edge that has `id`.
    kAnyOf,   // Picks the edges that fit any of `terms`.
    kAllOf,   // Picks the edges that fit all of `terms`.
    kNot,     // Picks the edges that do not fit the one term.
  };

  Rule rule = kEvery;
  Vector vector{};
  std::vector<FaceQuery> faces{};
  std::vector<EdgeQuery> terms{};
  std::string id{};
};

}  // namespace mechc::part
