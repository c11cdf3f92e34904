#include "worker/io/mesh_gaps.h"

#include <algorithm>
#include <map>
#include <ranges>

#include <gp_XYZ.hxx>

namespace mechc::worker {
namespace {

using Side = std::pair<uint32_t, uint32_t>;

std::vector<Side> SortedSides(const cad::v1::Answer& mesh, int first_triangle) {
  const auto& corners = mesh.corners();
  std::vector<Side> sides;
  sides.reserve(corners.size() - 3 * first_triangle);
  for (int i = 3 * first_triangle; i < corners.size(); ++i)
    sides.emplace_back(corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]);
  std::ranges::sort(sides);
  return sides;
}

bool HasTwin(const Side& side, const std::vector<Side>& sides) {
  return std::ranges::binary_search(sides, Side(side.second, side.first));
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
  const std::vector<Side> sides = SortedSides(mesh, 0);
  return !sides.empty() && std::ranges::adjacent_find(sides) == sides.end() &&
         std::ranges::all_of(sides, [&](const Side& side) { return HasTwin(side, sides); });
}

void CloseSlits(int first_triangle, double width, cad::v1::Answer& mesh) {
  const std::vector<Side> sides = SortedSides(mesh, first_triangle);
  std::multimap<uint32_t, uint32_t> missing;
  for (const Side& side : sides) {
    if (!HasTwin(side, sides)) missing.emplace(side.second, side.first);
  }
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
