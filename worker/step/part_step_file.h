#pragma once

#include <string>

#include "worker/kernel/integrals.h"
#include "worker/step/step_file.h"

// Writes a part as STEP, and reads the file back to check it.
namespace mechc::worker {

// Throws Unsound if it cannot write a file that reads back with these
// properties.
std::string WritePartStep(const TopoDS_Shape& solids, const MassProperties& properties,
                          const StepNames& names);

}  // namespace mechc::worker
