#pragma once

#include <span>

#include "core/picture/camera.h"
#include "core/picture/depth_map.h"
#include "core/picture/page_png.h"
#include "core/picture/surface.h"

// A canvas is a square page over pixels, on which surfaces are shaded.
namespace mechc {

struct Canvas {
  explicit Canvas(double side_mm)
      : side(static_cast<int>(side_mm * kPixelsPerMm)),
        page{.size = {side_mm, side_mm}},
        pixels(static_cast<size_t>(side) * side, kPaper) {}

  int side;  // This is in pixels.
  Page page;
  std::vector<Colour> pixels;
};

Point OnPage(const Eigen::Vector3d& pixels);

// Returns the projection by which the box, once it is turned, fills the area of the page.
Eigen::Affine3d ToPixels(const Eigen::Matrix3d& turn, const Eigen::AlignedBox3d& bounds,
                         const Box& area);

struct Rendering {
  DepthMap depths;
  Figure edges;  // These are the visible creases and silhouettes. They are not yet on the page.
};

// Shades the surface into the pixels. It has a colour for each triangle, or else the shell's.
Rendering Render(const Surface& surface, const Eigen::Matrix3d& turn,
                 const Eigen::Affine3d& to_pixels, Canvas& canvas,
                 std::span<const Colour> colours = {});

// Adds the parts of a line, given in pixels, that nothing hides.
void AddVisible(const Eigen::Vector3d& from, const Eigen::Vector3d& to, const DepthMap& depths,
                Figure& figure);

void AddWorldAxes(const Camera& camera, Page& page);

}  // namespace mechc
