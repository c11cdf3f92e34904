#pragma once

#include <TopoDS_Shape.hxx>

#include "cad/v1/job.pb.h"

namespace mechc::worker {

// Gives the answer a closed mesh of the solids, whose report it already has. Throws Unsound.
void AddMesh(const TopoDS_Shape& solids, cad::v1::Answer& answer);

}  // namespace mechc::worker
