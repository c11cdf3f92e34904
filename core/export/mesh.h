#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/geometry/triangulation.h"
#include "core/section/shape.h"

// Watertight triangle meshes, for STL and 3MF files and for pictures.
namespace mechc {

// A mesh is a closed surface in mm, in the single precision of mesh files. No two vertices of one
// solid coincide, and every edge is shared by two triangles that run along it in opposite ways.
struct Mesh {
  using Vertex = std::array<float, 3>;

  // A named run of triangles, which starts where the one before it ends. It has its own vertices.
  struct Object {
    std::string name;
    size_t end;
  };

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<Object> objects{};  // There are none unless the mesh is of an assembly.
};

// Extrudes the shape from z = 0 to z = `length`. The sides are within 0.002 mm of the true ones.
// Throws TooIntricate if they cannot be.
Mesh Extrude(const Shape& shape, double length);

}  // namespace mechc
