#pragma once

#include <TopoDS_Shape.hxx>

#include "cad/v1/job.pb.h"

// This meshes a part. The mesh is checked to be watertight, and to match the part's report.
namespace mechc::worker {

// Adds a mesh of the solids to the answer, which must already have their report. Throws Unsound.
// Returns what was meshed, which is the solids or a copy with some faces split.
TopoDS_Shape AddMesh(const TopoDS_Shape& solids, cad::v1::Answer& answer);

}  // namespace mechc::worker
