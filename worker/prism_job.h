#pragma once

#include <TopoDS_Shape.hxx>

#include "cad/v1/job.pb.h"

namespace mechc::worker {

// One solid of planes and cylinders. Throws unless it is valid and has the volume that was asked.
TopoDS_Shape BuildPrism(const cad::v1::Prism& prism);

}  // namespace mechc::worker
