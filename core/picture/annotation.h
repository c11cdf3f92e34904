#pragma once

#include "core/picture/page.h"
#include "core/section/member.h"

// These functions add drafting marks to a page: arrows, dimensions, titles and axes.
namespace mechc {

// Formats a length for a drawing, with at most three decimals and no unit.
std::string Millimetres(double length);

// Returns a heading such as "Y member, 250 mm long".
std::string Heading(const Member& member);

Path Line(Point from, Point to);

void AddArrow(Point tail, Point tip, Colour colour, Page& page);

// Dimensions the distance between two points, on a line that is `offset` away from them.
void AddDimension(Point from, Point to, Point offset, std::string text, Page& page);

// Adds a heading, and a line of detail under it, at the top left. Both must be text that the
// font can draw. Each is made smaller if it would not fit on the page.
void AddTitle(std::string heading, std::string detail, Page& page);

// Adds a bar of a round length at the bottom right. `scale` is mm of paper for each mm of solid.
void AddScaleBar(double scale, Page& page);

struct Axis {
  int index;     // It is 0 for x, 1 for y and 2 for z.
  Point toward;  // This is the axis's unit vector, projected onto the page.
};

// Adds arrows for the axes at the bottom left. An axis that points at the viewer is left out.
void AddAxes(std::initializer_list<Axis> axes, Page& page);

}  // namespace mechc
