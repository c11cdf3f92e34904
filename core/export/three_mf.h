#pragma once

#include <string>

#include "core/export/mesh.h"

// The 3MF file of a mesh.
namespace mechc {

// Returns the bytes of a 3MF package in mm, with the mesh's objects, or else one of this name. They
// keep the mesh's coordinates, and the build moves them onto a printer's bed, in the positive
// octant.
std::string Write3mf(const Mesh& mesh, const std::string& name);

}  // namespace mechc
