#pragma once

#include "core/picture/page.h"
#include "core/section/member.h"

// Drafting marks.
namespace mechc {

// A length as a drawing prints it.
std::string Millimetres(double length);

// Such as "Y member, 250 mm long".
std::string Heading(const Member& member);

Path Line(Point from, Point to);

void AddArrow(Point tail, Point tip, Colour colour, Page& page);

// Dimensions the stretch between two points, on a line that is `offset` away from them.
void AddDimension(Point from, Point to, Point offset, std::string text, Page& page);

// A heading, and a line under it, at the top left. The heading must be text that the font can
// draw. It is made smaller if it would not fit on the page.
void AddTitle(std::string heading, std::string detail, Page& page);

struct Axis {
  int index;     // 0 for x.
  Point toward;  // Its unit vector, as the page shows it.
};

// Arrows for the axes, at the bottom left. One that points at the viewer is left out.
void AddAxes(std::initializer_list<Axis> axes, Page& page);

}  // namespace mechc
