// Writes the kernel's curves and surfaces as STEP's. Each function throws Unsound if STEP has no
// such kind of geometry, and changes nothing that it is given.
#pragma once

#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <gp_XY.hxx>
#include <gp_XYZ.hxx>

#include "core/export/step/writer.h"

namespace mechc::worker {

struct StepSurface {
  step::Ref entity;
  // STEP's u and v are the kernel's times these. STEP has no left-handed frame and no cone that
  // narrows, and it measures a cone's v along the axis.
  gp_XY scale{1, 1};

  // Returns whether the normal is opposite to that of the kernel's surface.
  bool IsReversed() const { return scale.X() * scale.Y() < 0; }
};

inline step::Xyz ForStep(const gp_XYZ& xyz) { return {xyz.X(), xyz.Y(), xyz.Z()}; }

// With `turns_sphere`, a sphere is turned to put its poles and its seam far from the face, which
// must be about a quarter of it or less. Such a face can have no pcurves.
StepSurface AddSurface(const TopoDS_Face& face, bool turns_sphere, step::Writer& writer);

// The curve runs the way of the forward edge.
step::Ref AddCurve(const TopoDS_Edge& edge, step::Writer& writer);

// A seam has one pcurve for each orientation of its edge.
step::Ref AddPcurve(const TopoDS_Edge& edge, const TopoDS_Face& face, const StepSurface& surface,
                    step::Writer& writer);

}  // namespace mechc::worker
