#pragma once

#include <Geom_TrimmedCurve.hxx>
#include <TopoDS_Wire.hxx>

#include "worker/kernel/shapes.h"

// Takes flat faces apart into their curves, and makes faces from curves of any kind.
namespace mechc::worker {

using Link = Handle(Geom_TrimmedCurve);

// Each link of a chain starts where the last one ends, and the material lies to its left.
using Chain = std::vector<Link>;

// Returns a copy of the edge's curve that runs as the edge does.
Link LinkOf(const TopoDS_Edge& edge);

// The material lies to the left of each chain, as seen from outside the face.
std::vector<Chain> ChainsOf(const TopoDS_Face& face);

Chain Backward(const Chain& chain);

// A spline is cut at its knots, and an ellipse into quarter turns, so each piece is smooth.
Chain InSmoothPieces(const Chain& chain);

// The kernel sweeps an arc into a true torus only if its angles count from straight outward. This
// returns such an arc, or any other curve as it is.
Link WithAnglesFrom(const Link& link, const gp_Dir& zero);

TopoDS_Wire ClosedWire(const Chain& chain);

// The chains lie on z = 0 and do not cross. Each hole goes to the smallest outline around it.
std::vector<TopoDS_Face> FacesWithin(const std::vector<Chain>& chains);

}  // namespace mechc::worker
