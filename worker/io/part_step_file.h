#pragma once

#include <string>

#include "worker/kernel/integrals.h"

namespace mechc::worker {

// Returns the part as STEP. Throws Unsound if it cannot write a file that reads back with these
// properties.
std::string WritePartStep(const TopoDS_Shape& solids, const MassProperties& properties,
                          const std::string& name);

}  // namespace mechc::worker
