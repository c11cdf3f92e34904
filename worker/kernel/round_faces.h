#pragma once

#include <BRepAdaptor_Surface.hxx>
#include <Geom_Surface.hxx>
#include <gp_Ax3.hxx>
#include <gp_Trsf2d.hxx>

#include "worker/kernel/shapes.h"

// Describes the faces that lie on a cylinder, a cone, a sphere or a torus.
namespace mechc::worker {

struct RoundFace {
  GeomAbs_SurfaceType type;
  gp_Ax3 axes;
  bool is_concave;

  bool IsCoaxial(const gp_Ax1& axis) const;
};

std::optional<RoundFace> AsRound(const TopoDS_Face& face);

// Returns as much of a range of v as lies on the face's own side of its apex, if it is a cone.
std::pair<double, double> ShortOfApex(const BRepAdaptor_Surface& face, double from, double to);

// Puts a face on another surface of the same shape. `map` takes its old parameters to the new.
void PutOnSurface(const TopoDS_Face& face, const Handle(Geom_Surface) & surface,
                  const gp_Trsf2d& map);

// Of an axis's two directions, this is true for the one whose largest component is positive.
bool IsPositive(const gp_Dir& way);

}  // namespace mechc::worker
