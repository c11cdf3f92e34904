#pragma once

#include <span>
#include <string>

#include "core/export/mesh.h"

// The 3MF file of a mesh.
namespace mechc {

// Returns the bytes of a 3MF package in mm, with the mesh's objects, or else one of this name. They
// keep the mesh's coordinates, and the build moves them onto a printer's bed, in the positive
// octant.
std::string Write3mf(const Mesh& mesh, const std::string& name);

// One copy of an object, on the bed.
struct BuildItem {
  size_t object;
  Mesh::Vertex move;  // This should be whole mm, since lib3mf writes a transform to six digits.
};

// Returns a package with the mesh's objects, and a build of these copies of them.
std::string Write3mf(const Mesh& mesh, std::span<const BuildItem> items);

}  // namespace mechc
