#pragma once

#include <string>

#include "core/export/mesh.h"

// The STL file of a mesh.
namespace mechc {

// Returns the bytes of a binary STL file, in mm.
std::string WriteStl(const Mesh& mesh);

}  // namespace mechc
