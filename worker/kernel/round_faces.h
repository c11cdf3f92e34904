#pragma once

#include <GeomAbs_SurfaceType.hxx>
#include <gp_Ax3.hxx>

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

// Of an axis's two directions, this is true for the one whose largest component is positive.
bool IsPositive(const gp_Dir& way);

}  // namespace mechc::worker
