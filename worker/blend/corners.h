#pragma once

#include <span>

#include "worker/blend/blade.h"

// Makes the tools that fill the gaps between blades where they meet. The blades at a corner are
// all convex or all concave, and its tool is cut or added as they are. Each throws Unsound.
namespace mechc::worker {

// One blade's end at a corner.
struct Arm {
  Blade* blade;
  CreaseEnd end;

  // Returns a point of the blade's spandrel, as it is this far from the corner along the crease.
  gp_Pnt At(const gp_Pnt& point, double distance = 0) const;

  // Returns the direction from the corner across one of the two faces, square to the crease.
  gp_Dir Across(int side) const;
};

// Returns which side of each arm is the face that lies between them, if one does.
std::optional<std::array<int, 2>> SharedSides(const Arm& one, const Arm& other);

// Two blades part where the face between them has an inside corner. This continues both to a mitre.
TopoDS_Shape Mitre(const Arm& one, const Arm& other, std::array<int, 2> shared);

// Three or more fillets end on one ball. This stops each blade there, and returns the tool for it.
TopoDS_Shape BallCorner(std::span<const Arm> arms, double radius);

// Three chamfers end on a triangle, through the points where their feet cross.
TopoDS_Shape FlatCorner(std::span<const Arm> arms);

}  // namespace mechc::worker
