#pragma once

#include <string>
#include <vector>

#include "core/export/mesh.h"
#include "core/section/member.h"

namespace mechc {

struct View {
  std::string_view name;
  std::string png;
};

// The views "front", "side", "top" and "iso" of one piece, whose mesh this is. Each is a parallel
// projection, scaled to fill its picture: shaded, with visible edges, axes and overall sizes.
std::vector<View> DrawViews(const Member& member, const Mesh& mesh);

// Whether the built-in font can draw this title as it is read.
bool CanDrawTitle(std::string_view title);

// The four views of any solid, whose true size along x, y and z this is. A title that cannot be
// drawn is left out, and the heading says so.
std::vector<View> DrawViews(const std::string& title, const std::array<double, 3>& size,
                            const Mesh& mesh);

}  // namespace mechc
