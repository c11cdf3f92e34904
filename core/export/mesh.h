#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/geometry/triangulation.h"
#include "core/section/shape.h"

namespace mechc {

// A closed surface in mm, in single precision as mesh files hold it. No two vertices of one solid
// coincide, and every edge is shared by two triangles that run along it in opposite directions.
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

// The shape from z = 0 to z = `length`. Its sides are within 0.002 mm of the true ones.
// Throws TooIntricate if they cannot be.
Mesh Extrude(const Shape& shape, double length);

}  // namespace mechc
