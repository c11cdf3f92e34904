#pragma once

#include <functional>

#include <Geom_BSplineCurve.hxx>

#include "worker/kernel/shapes.h"

// Fits splines to smooth functions, to within a millionth of a mm, and sews faces into solids.
namespace mechc::worker {

// Returns the spline that passes through each point at its share, which is the spline's parameter.
Handle(Geom_BSplineCurve) InterpolatedCurve(const std::vector<gp_Pnt>& points,
                                            const std::vector<double>& shares, int degree);

// The function takes a share of the way, from 0 to 1, which is also the spline's parameter.
Handle(Geom_BSplineCurve) FittedCurve(const std::function<gp_Pnt(double share)>& point_at);

// Returns the face that a spline traces, as a function moves its poles.
TopoDS_Face TracedFace(const Geom_BSplineCurve& section,
                       const std::function<std::vector<gp_Pnt>(double share)>& poles_at);

// Returns the face through the points of a function of two shares.
TopoDS_Face FittedFace(const std::function<gp_Pnt(double along, double up)>& point_at);

// Returns the solid that the faces enclose, whichever way each of them looks. Throws Unsound.
TopoDS_Shape SewnSolid(const Shapes& faces);

}  // namespace mechc::worker
