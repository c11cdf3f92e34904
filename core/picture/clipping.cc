#include "core/picture/clipping.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace mechc {
namespace {

using Eigen::Vector3d;

// Returns how far a vertex may be from its true place, since a mesh has single precision.
double RoundingOf(const Surface& surface) {
  const Vector3d farthest =
      surface.bounds.min().cwiseAbs().cwiseMax(surface.bounds.max().cwiseAbs());
  return std::numeric_limits<float>::epsilon() * farthest.norm();
}

std::vector<double> HeightsAbove(const Plane& plane, const Surface& surface) {
  return Mapped(surface.vertices, [&](const Vector3d& at) { return plane.signedDistance(at); });
}

// Each vertex is either kept or removed, so the cut is always closed rings, even through vertices.
class Clipper {
 public:
  Clipper(const Surface& whole, const Plane& plane)
      : whole_(whole), heights_(HeightsAbove(plane, whole)) {
    // The cut is made just behind the plane, so that a face in the plane is removed whole.
    const double rounding = RoundingOf(whole);
    for (double& height : heights_) height += rounding;
    kept_.vertices = whole.vertices;
    kept_.bounds = whole.bounds;
  }

  // Clips the triangles from where the last call stopped up to `end`. Returns their cut's rings.
  std::vector<Ring> ClipUpTo(size_t end) {
    while (first_piece_.size() < end) ClipTriangle(first_piece_.size());
    std::vector<Ring> rings;
    while (!next_on_ring_.empty()) {
      Ring& ring = rings.emplace_back();
      for (auto side = next_on_ring_.extract(next_on_ring_.begin()); side;
           side = next_on_ring_.extract(side.mapped())) {
        ring.push_back(kept_.vertices[side.key()]);
      }
    }
    return rings;
  }

  Surface Finish() && {
    for (const auto& [ends, one, other] : whole_.edges) {
      const auto [from, to] = IsKept(ends.first) ? ends : std::pair{ends.second, ends.first};
      if (!IsKept(from)) continue;
      kept_.edges.push_back(
          {{from, IsKept(to) ? to : Crossing(from, to)}, first_piece_[one], first_piece_[other]});
    }
    return std::move(kept_);
  }

 private:
  bool IsKept(uint32_t vertex) const { return heights_[vertex] < 0; }

  // Returns the vertex where an edge meets the plane. Both of the edge's triangles get the same.
  uint32_t Crossing(uint32_t kept, uint32_t removed) {
    const auto [known, is_new] = crossings_.try_emplace({kept, removed}, kept_.vertices.size());
    if (is_new) {
      kept_.vertices.emplace_back(whole_.vertices[kept] +
                                  (whole_.vertices[removed] - whole_.vertices[kept]) *
                                      (heights_[kept] / (heights_[kept] - heights_[removed])));
    }
    return known->second;
  }

  void ClipTriangle(size_t index) {
    const auto& [a, b, c] = whole_.triangles[index];
    std::array<uint32_t, 4> corners{};
    size_t count = 0;
    uint32_t leaves = 0;
    uint32_t returns = 0;
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
      if (IsKept(from)) corners[count++] = from;
      if (IsKept(from) && !IsKept(to)) corners[count++] = leaves = Crossing(from, to);
      if (!IsKept(from) && IsKept(to)) corners[count++] = returns = Crossing(to, from);
    }
    if (leaves != returns) next_on_ring_.emplace(leaves, returns);
    first_piece_.push_back(kept_.triangles.size());
    for (size_t i = 2; i < count; ++i) {
      kept_.triangles.push_back({corners[0], corners[i - 1], corners[i]});
      // A piece may be a sliver, whose own normal would be mostly rounding error.
      kept_.normals.push_back(whole_.normals[index]);
    }
  }

  const Surface& whole_;
  std::vector<double> heights_;
  Surface kept_;
  std::vector<size_t> first_piece_;  // This gives each whole triangle's first one in `kept_`.
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> crossings_;
  std::map<uint32_t, uint32_t> next_on_ring_;
};

// Returns the ranges of height that hold material, from the lowest up.
std::vector<std::pair<double, double>> SpansOf(const Surface& surface, const Plane& plane) {
  const std::vector<double> heights = HeightsAbove(plane, surface);
  std::vector<std::pair<double, double>> sides =
      Mapped(surface.edges, [&](const MeshEdge& edge) -> std::pair<double, double> {
        return std::minmax(heights[edge.ends.first], heights[edge.ends.second]);
      });
  std::ranges::sort(sides);
  std::vector<std::pair<double, double>> spans;
  for (const auto& [low, high] : sides) {
    if (spans.empty() || low > spans.back().second) spans.emplace_back(low, high);
    spans.back().second = std::max(spans.back().second, high);
  }
  return spans;
}

}  // namespace

Clipped Clip(const Surface& whole, std::span<const Mesh::Object> bodies, const Plane& plane) {
  Clipper clipper(whole, plane);
  std::vector<std::vector<Ring>> rings;
  for (const Mesh::Object& body : bodies) rings.push_back(clipper.ClipUpTo(body.end));
  if (bodies.empty()) rings.push_back(clipper.ClipUpTo(whole.triangles.size()));
  return {std::move(clipper).Finish(), std::move(rings)};
}

double ShiftToCut(const Surface& surface, const Plane& plane) {
  constexpr double kInsideMm = 1e-3;
  const double wanted_inside = std::max(kInsideMm, 4 * RoundingOf(surface));
  double nearest = std::numeric_limits<double>::infinity();
  for (const auto& [low, high] : SpansOf(surface, plane)) {
    const double inside = std::min(wanted_inside, (high - low) / 4);
    const double shift = std::clamp(0.0, low + inside, high - inside);
    if (std::abs(shift) < std::abs(nearest)) nearest = shift;
  }
  return std::abs(nearest) <= kToleranceMm ? 0 : nearest;
}

}  // namespace mechc
