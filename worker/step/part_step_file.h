#pragma once

#include <string>

#include "worker/kernel/integrals.h"
#include "worker/step/step_file.h"

// Writes a part as STEP, and reads the file back unless exact_faces.h finds that needless.
namespace mechc::worker {

// Throws Unsound if it cannot write a file that reads back with these properties. It does not
// change the solids.
std::string WritePartStep(const TopoDS_Shape& solids, const MassProperties& properties,
                          const StepNames& names);

}  // namespace mechc::worker
