#pragma once

#include <functional>

#include <Geom_BSplineCurve.hxx>

#include "worker/kernel/shapes.h"

// Fits splines to smooth functions, to within a millionth of a mm, and sews faces into solids.
namespace mechc::worker {

// The function takes a share of the way, from 0 to 1, which is also the spline's parameter.
Handle(Geom_BSplineCurve) FittedCurve(const std::function<gp_Pnt(double share)>& point_at);

// This fits one polynomial of a degree up to 12, and does not check how true it is.
Handle(Geom_BSplineCurve)
    PolynomialThrough(const std::function<gp_Pnt(double share)>& point_at, int degree);

// Returns the face that a spline traces, as a function moves its poles.
TopoDS_Face TracedFace(const Geom_BSplineCurve& section,
                       const std::function<std::vector<gp_Pnt>(double share)>& poles_at);

// Returns the face through the points of a function of two shares.
TopoDS_Face FittedFace(const std::function<gp_Pnt(double along, double up)>& point_at);

// The faces must share their edges and look outward. Each set that hangs together is a shell.
TopoDS_Shape SolidWithin(const Shapes& faces);

// Returns the solid that the faces enclose, whichever way each of them looks. Throws Unsound.
TopoDS_Shape SewnSolid(const Shapes& faces);

}  // namespace mechc::worker
