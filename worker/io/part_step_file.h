#pragma once

#include <string>

#include "worker/io/step_file.h"
#include "worker/kernel/integrals.h"

// Writes a part as STEP, and reads the file back to check it.
namespace mechc::worker {

// Throws Unsound if it cannot write a file that reads back with these
// properties.
std::string WritePartStep(const TopoDS_Shape& solids, const MassProperties& properties,
                          const StepNames& names);

}  // namespace mechc::worker
