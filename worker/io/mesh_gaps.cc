#include "worker/io/mesh_gaps.h"

#include <algorithm>
#include <map>
#include <ranges>

#include <gp_XYZ.hxx>

namespace mechc::worker {
namespace {

using Side = std::pair<uint32_t, uint32_t>;

struct Flaws {
  std::vector<Side> lone_sides;  // No triangle runs these backward. They are sorted.
  bool has_repeats = false;      // Two triangles run some side the same way.
};

// The sides are sorted so that each lies next to its twin.
Flaws FlawsOf(const cad::v1::Answer& mesh, int first_triangle) {
  const auto& corners = mesh.corners();
  std::vector<uint64_t> keys;  // A key is the lower end, the higher end, and a bit for the way.
  keys.reserve(corners.size() - 3 * first_triangle);
  for (int i = 3 * first_triangle; i < corners.size(); ++i) {
    const uint64_t from = corners[i];
    const uint64_t to = corners[i % 3 == 2 ? i - 2 : i + 1];
    keys.push_back(std::min(from, to) << 32 | std::max(from, to) << 1 | (from > to ? 1 : 0));
  }
  std::ranges::sort(keys);
  Flaws flaws{{}, std::ranges::adjacent_find(keys) != keys.end()};
  for (size_t first = 0, end = 0; first < keys.size(); first = end) {
    while (end < keys.size() && keys[end] >> 1 == keys[first] >> 1) ++end;
    if (keys[first] != keys[end - 1]) continue;
    Side side(static_cast<uint32_t>(keys[first] >> 32), static_cast<uint32_t>(keys[first]) >> 1);
    if (keys[first] % 2 == 1) std::swap(side.first, side.second);
    flaws.lone_sides.insert(flaws.lone_sides.end(), end - first, side);
  }
  std::ranges::sort(flaws.lone_sides);
  return flaws;
}

// Cuts off the corner with the shortest diagonal each time, which zips a slit up from its ends.
void Zip(std::vector<uint32_t> loop, double width, cad::v1::Answer& mesh) {
  const auto point = [&](size_t i) {
    const float* at = mesh.coordinates().data() + size_t{3} * loop[i % loop.size()];
    return gp_XYZ(at[0], at[1], at[2]);
  };
  const auto length = [&](size_t from, size_t to) { return (point(to) - point(from)).Modulus(); };
  while (loop.size() > 2) {
    const size_t i = std::ranges::min(std::views::iota(size_t{0}, loop.size()), {},
                                      [&](size_t each) { return length(each, each + 2); });
    const double longest = std::max({length(i, i + 1), length(i + 1, i + 2), length(i, i + 2)});
    if ((point(i + 1) - point(i)).CrossMagnitude(point(i + 2) - point(i)) > width * longest) return;
    for (const size_t corner : {i, i + 1, i + 2}) mesh.add_corners(loop[corner % loop.size()]);
    loop.erase(loop.begin() + static_cast<ptrdiff_t>((i + 1) % loop.size()));
  }
}

}  // namespace

bool IsClosed(const cad::v1::Answer& mesh) {
  const Flaws flaws = FlawsOf(mesh, 0);
  return !mesh.corners().empty() && !flaws.has_repeats && flaws.lone_sides.empty();
}

void CloseSlits(int first_triangle, double width, cad::v1::Answer& mesh) {
  std::multimap<uint32_t, uint32_t> missing;
  for (const auto& [from, to] : FlawsOf(mesh, first_triangle).lone_sides) missing.emplace(to, from);
  while (!missing.empty()) {
    std::vector loop{missing.begin()->first};
    while (const auto next = missing.extract(loop.back())) {
      // Slits may touch, so the walk can come back to any of its points.
      const auto seen = std::ranges::find(loop, next.mapped());
      if (seen == loop.end()) {
        loop.push_back(next.mapped());
      } else {
        Zip({seen, loop.end()}, width, mesh);
        loop.erase(seen + 1, loop.end());
      }
    }
  }
}

}  // namespace mechc::worker
