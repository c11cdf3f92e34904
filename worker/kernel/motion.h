#pragma once

#include <functional>

#include <gp_Trsf.hxx>

#include "worker/kernel/shapes.h"

// Sweeps the outline of a flat face through a smooth rigid motion.
namespace mechc::worker {

// A motion gives a transform for each share of the way, from 0 to 1.
using Motion = std::function<gp_Trsf(double share)>;

// Returns the faces that the face's edges trace.
Shapes SidesAlong(const TopoDS_Face& face, const Motion& motion);

// Returns the solid that the face traces as it turns about a line and advances along it.
TopoDS_Shape ScrewedSolid(const TopoDS_Face& face, const gp_Ax1& line, double radians,
                          double advance);

}  // namespace mechc::worker
