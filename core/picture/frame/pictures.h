#pragma once

#include "core/frame/response.h"
#include "core/picture/views.h"
#include "core/pieces/kit.h"

// The pictures of a frame.
namespace mechc {

struct PicturedFrame {
  const std::string& title;
  const frame::Model& model;
  const frame::Response& response;
  const pieces::Kit* kit;  // This is null for a frame that is only analysed.
  std::vector<const Mesh*>
      meshes;  // There is one for each of the kit's pieces. A strap's is empty.
};

// Draws "iso", which is the frame with its labels; then "deflection"; and, if there is a kit,
// "pieces", as they lie on the bed.
std::vector<View> DrawViews(const PicturedFrame& frame, const Checkpoint& checkpoint);

}  // namespace mechc
