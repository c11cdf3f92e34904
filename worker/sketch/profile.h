#pragma once

#include "worker/model.h"
#include "worker/naming/roles.h"
#include "worker/sketch/side_names.h"

// Makes the faces that a sketch stands for.
namespace mechc::worker {

// A profile is one or more separate faces on z = 0 that look up. Their x is u, and their y is v.
struct Profile {
  TopoDS_Shape Flat() const { return Together({faces.begin(), faces.end()}); }

  // Returns a point within each face, for the flat end of a solid that has this role.
  std::vector<Landmark> Caps(const std::string& role) const;

  // Returns a point on each edge, for the face that it sweeps.
  std::vector<Landmark> Sides() const;

  std::vector<TopoDS_Face> faces;
  NamedSides curves;  // They all run with the material to their left, or all the other way.
};

// `user` is the step that needs it. If `zero` is given, the angles of all the arcs are measured
// from that direction. Throws Rejected if the sketch has no area.
Profile ProfileOf(const part::Sketch& sketch, const part::Step& user, const Model& model,
                  std::optional<Point> zero = {});

}  // namespace mechc::worker
