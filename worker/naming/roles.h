#pragma once

#include "worker/query/edges.h"

// Gives each new face its first id, which is its step and its role there. A role depends on how the
// face was made, so it outlasts a change of size. Each function names only faces that have no id.
namespace mechc::worker {

// The function returns an empty role for a face that it does not know.
void NameFaces(Body& body, const part::Step& maker,
               const std::function<std::string(const TopoDS_Face&)>& role_of);

// A point that lies on the face that has this role, if there is such a face.
struct Landmark {
  gp_Pnt point;
  std::string role;
};

// Each landmark in turn, moved by `place`, names one face.
void NameAtLandmarks(Body& body, const part::Step& maker, const std::vector<Landmark>& landmarks,
                     const gp_Trsf& place);

// Gives each face the ids of the face of the source that it lies on, if there is one.
void InheritIds(Body& body, const Body& source);

// Names each band of a blend after the edge of the sharp body that it replaces.
void NameBands(Body& blended, const part::Step& maker, const Body& sharp,
               const std::vector<Crease>& creases);

// Names each new wall of a shell after the face of the whole body that it was offset from.
void NameWalls(Body& hollowed, const part::Step& maker, const Body& whole, double thickness);

// Names all the faces that are left after their named neighbours, and then their neighbours in
// turn.
void NameTheRest(Body& body, const part::Step& maker);

}  // namespace mechc::worker
