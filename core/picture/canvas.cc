#include "core/picture/canvas.h"

#include <algorithm>

#include "core/picture/annotation.h"

namespace mechc {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

namespace {

// The light comes from over the viewer's left shoulder, so the three faces of a cube all differ.
Colour Shade(Colour base, const Vector3d& seen_normal) {
  const double light = std::max(0.0, seen_normal.dot(Vector3d(-0.35, 0.55, 0.76)));
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    colour |= static_cast<Colour>((base >> shift & 0xff) * (0.5 + 0.6 * light)) << shift;
  }
  return colour;
}

// Returns the visible creases and silhouettes.
Figure Edges(const Surface& surface, const Vector3d& back, const std::vector<Vector3d>& in_pixels,
             const DepthMap& depths) {
  const double least_smooth = Direction(25).x;
  Figure edges{.stroke_width = kOutlineWidth};
  for (const auto& [ends, one, other] : surface.edges) {
    const int facing = static_cast<int>(surface.normals[one].dot(back) > DepthMap::kEdgeOn) +
                       static_cast<int>(surface.normals[other].dot(back) > DepthMap::kEdgeOn);
    const bool is_crease = surface.normals[one].dot(surface.normals[other]) < least_smooth;
    if (facing == 1 || (facing == 2 && is_crease)) {
      AddVisible(in_pixels[ends.first], in_pixels[ends.second], depths, edges);
    }
  }
  return edges;
}

}  // namespace

Point OnPage(const Vector3d& pixels) { return Point{pixels.x(), pixels.y()} / kPixelsPerMm; }

Eigen::Affine3d ToPixels(const Eigen::Matrix3d& turn, const AlignedBox3d& bounds, const Box& area) {
  const Vector3d seen = turn.cwiseAbs() * bounds.sizes();
  const double scale = std::min(area.Size().x / seen.x(), area.Size().y / seen.y());
  return Eigen::Scaling(kPixelsPerMm) * Eigen::Translation3d(area.Centre().x, area.Centre().y, 0) *
         Eigen::Scaling(scale) * Eigen::Affine3d(turn) * Eigen::Translation3d(-bounds.center());
}

Rendering Render(const Surface& surface, const Eigen::Matrix3d& turn,
                 const Eigen::Affine3d& to_pixels, Canvas& canvas,
                 std::span<const Colour> colours) {
  const std::vector<Vector3d> in_pixels =
      Mapped(surface.vertices, [&](const Vector3d& at) -> Vector3d { return to_pixels * at; });
  DepthMap depths(canvas.side, in_pixels, surface.triangles);
  std::vector<Colour> shades(surface.normals.size());
  for (size_t i = 0; i < shades.size(); ++i)
    shades[i] = Shade(colours.empty() ? kShellColour : colours[i], turn * surface.normals[i]);
  for (size_t i = 0; i < canvas.pixels.size(); ++i) {
    const int32_t triangle = depths.nearest()[i];
    if (triangle != DepthMap::kNothing) canvas.pixels[i] = shades[triangle];
  }
  Figure edges = Edges(surface, turn.row(2), in_pixels, depths);
  return {std::move(depths), std::move(edges)};
}

void AddVisible(const Vector3d& from, const Vector3d& to, const DepthMap& depths, Figure& figure) {
  const int steps = static_cast<int>(std::ceil((to - from).head<2>().norm()));
  const auto at = [&](double step) -> Vector3d { return from + (to - from) * (step / steps); };
  for (int start = 0; start < steps; ++start) {
    int end = start;
    while (end < steps && depths.IsVisible(at(end + 0.5))) ++end;
    // A hidden line shows for a pixel or so where it passes behind an edge.
    const bool is_stub = end - start < std::min(steps, 3);
    if (!is_stub) figure.paths.push_back(Line(OnPage(at(start)), OnPage(at(end))));
    start = end;
  }
}

void AddWorldAxes(const Camera& camera, Page& page) {
  AddAxes({{0, camera.Seen(Vector3d::UnitX())},
           {1, camera.Seen(Vector3d::UnitY())},
           {2, camera.Seen(Vector3d::UnitZ())}},
          page);
}

}  // namespace mechc
