#pragma once

#include <string>
#include <vector>

#include "core/export/mesh.h"
#include "core/section/member.h"

// The four shaded views of a solid: "front", "side", "top" and "iso". Each is a parallel projection
// that fills its picture, and shows visible edges, axes and overall sizes.
namespace mechc {

struct View {
  std::string_view name;
  std::string png;
};

// Draws one printed piece of the member. `mesh` is the mesh of that piece.
std::vector<View> DrawViews(const Member& member, const Mesh& mesh);

// Returns whether the built-in font can draw this title correctly.
bool CanDrawTitle(std::string_view title);

// Draws any solid. `size` is its true size along x, y and z. A title that cannot be drawn is left
// out, and the heading says so.
std::vector<View> DrawViews(const std::string& title, const std::array<double, 3>& size,
                            const Mesh& mesh);

}  // namespace mechc
