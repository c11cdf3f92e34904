#include "core/export/stl.h"

#include <bit>
#include <cmath>

namespace mechc {
namespace {

static_assert(std::endian::native == std::endian::little, "STL is little-endian");

constexpr size_t kHeaderBytes = 80;
constexpr size_t kTriangleBytes = 50;

template <typename Value>
void Append(const Value& value, std::string& file) {
  file.append(std::bit_cast<std::array<char, sizeof value>>(value).data(), sizeof value);
}

Mesh::Vertex Normal(const Mesh::Vertex& a, const Mesh::Vertex& b, const Mesh::Vertex& c) {
  const auto from_a = [&a](const Mesh::Vertex& to) {
    return std::array{double{to[0]} - a[0], double{to[1]} - a[1], double{to[2]} - a[2]};
  };
  const auto u = from_a(b);
  const auto v = from_a(c);
  const double x = u[1] * v[2] - u[2] * v[1];
  const double y = u[2] * v[0] - u[0] * v[2];
  const double z = u[0] * v[1] - u[1] * v[0];
  const double length = std::sqrt(x * x + y * y + z * z);
  if (length == 0) return {};  // The kernel's mesher may leave three corners in line.
  return {static_cast<float>(x / length), static_cast<float>(y / length),
          static_cast<float>(z / length)};
}

}  // namespace

std::string WriteStl(const Mesh& mesh) {
  // Readers take a header that starts with "solid" for the text format.
  std::string file = "mechc binary STL, in mm";
  file.resize(kHeaderBytes, ' ');
  Append(static_cast<uint32_t>(mesh.triangles.size()), file);
  file.reserve(file.size() + kTriangleBytes * mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    Append(Normal(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]), file);
    for (const uint32_t vertex : {a, b, c}) Append(mesh.vertices[vertex], file);
    Append(uint16_t{0}, file);  // The triangle has no attribute bytes.
  }
  return file;
}

}  // namespace mechc
