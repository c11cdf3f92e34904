#pragma once

#include <gp_Ax3.hxx>

#include "worker/model.h"

// Finds the faces that steps and sketches are placed on.
namespace mechc::worker {

// Returns the plane xy, xz or yz, if its normal is parallel to this one. Its x is u, and its y is
// v.
std::optional<gp_Ax3> WorldPlaneAlong(const gp_Dir& normal);

// Returns the faces, of which there is at least one. `own` is the body of the step that asks.
std::vector<TopoDS_Face> FacesAt(const part::FaceReference& reference, size_t own,
                                 const Model& model);

// Returns a point of the faces' plane and its outward normal, or nothing unless they share a plane.
std::optional<gp_Ax1> PlaneOfAll(const std::vector<TopoDS_Face>& faces);

// Gives the step and its sketches the frames of the faces that they are on, in the model's history.
// From then on they are like any that lie on a plane. Only the first call for a step does anything.
void PlaceOnFaces(const part::Step& step, Model& model);

// Gives a new history the frames that the model found for an earlier one with the same prefix.
void RestorePlaces(Model& model);

}  // namespace mechc::worker
