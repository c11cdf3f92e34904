#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/export/mesh.h"
#include "core/geometry/effort.h"
#include "core/picture/view_request.h"
#include "core/rejection/rejection.h"
#include "core/section/member.h"

// Shaded views of a solid. Each is a parallel projection that fills its picture, and shows visible
// edges, axes and overall sizes. A part's views have a scale bar too.
namespace mechc {

struct View {
  std::string name;
  std::string png;
};

// Draws the four standard views of one printed piece of the member. `mesh` is that piece's mesh.
std::vector<View> DrawViews(const Member& member, const Mesh& mesh);

// Returns whether the built-in font can draw this title correctly.
bool CanDrawTitle(std::string_view title);

struct PicturedPart {
  const std::string& title;  // A title that cannot be drawn is left out, and the heading says so.
  const Mesh& mesh;
  // These are of the true solid's bounding box, since a mesh may be slightly smaller.
  Triple size;
  Triple centre;
};

// Draws the four standard views.
std::vector<View> DrawViews(const PicturedPart& part);

// Draws the requested views, or draws none and rejects each section that misses the part.
std::vector<View> DrawViews(const PicturedPart& part, std::span<const ViewRequest> requests,
                            const Checkpoint& checkpoint, Rejection& rejection);

}  // namespace mechc
