#pragma once

#include <string>

#include "core/picture/page.h"

// The sheet that a section's drawing and its contour plot share, and where the section lies on it.
namespace mechc {

inline constexpr Point kSheetSize{230, 160};
inline constexpr Box kDrawingArea{{32, 22}, {152, 126}};  // The section is drawn inside this box.
inline constexpr double kTableLeft = 164;
inline constexpr double kTableRight = 224;
inline constexpr double kTableTop = kSheetSize.y - 24;
inline constexpr double kRowHeight = 5.2;

// A placement maps the section's coordinates to the page's.
struct Placement {
  // Centres the box in the drawing area, at the largest standard scale that fits.
  explicit Placement(const Box& shown);

  Point operator()(Point point) const { return origin + point * scale; }
  Path operator()(const Loop& loop) const { return Placed(loop, *this, scale); }

  std::string Ratio() const;  // It is such as "1:2.5".

  double scale;
  Point origin;
};

Path RectanglePath(const Box& box);

Path CirclePath(Point centre, double radius);

}  // namespace mechc
