// What a frame's files are written from, and the writers of those that gather its solids.
#pragma once

#include "core/picture/frame/pictures.h"
#include "core/pieces/plates.h"
#include "server/files/file_types.h"

namespace mechc::server {

// The kit refers to the model, so this is never copied or moved.
struct BuiltFrame {
  explicit BuiltFrame(frame::Model checked);
  BuiltFrame(const BuiltFrame&) = delete;

  PicturedFrame Pictured() const;

  frame::Model model;
  std::string title;
  frame::Response response;
  std::optional<pieces::Kit> kit;  // This is unset for a frame that is only analysed.
  pieces::Plates plates;
  // If the files need solids, there is one for each of the kit's pieces. One that they do not need
  // is empty.
  std::vector<BuiltPart> solids;
};

// Returns a STEP assembly with a product for each piece, and a named instance for each use.
std::string AssemblyStep(const BuiltFrame& frame);

// Returns a 3MF file with an object for each printed piece, and a copy on a plate for each use.
std::string PlatedPieces(const BuiltFrame& frame);

}  // namespace mechc::server
