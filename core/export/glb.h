#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// Writes binary glTF 2.0. The meshes are given in mm with z up, and written in metres with y up.
namespace mechc {

struct GlbScene {
  // A named run of triangles, which starts where the one before it ends.
  struct Primitive {
    std::string name;
    size_t end;
  };
  struct Node {
    std::string name;
    std::vector<Primitive> primitives;
  };

  std::string name;
  std::span<const float> positions;
  std::span<const float> normals;     // If there are none, a viewer shades each triangle flat.
  std::span<const uint32_t> corners;  // A primitive's vertices lie together.
  std::vector<Node> nodes;
};

// The file has room for a mark, which is still blank.
std::string WriteGlb(const GlbScene& scene);

}  // namespace mechc
