// The list of file formats, which the server and the command line share.
//
// To add a format, give it a value in mechc/v1/file.proto, a row here, and its writers in
// server/files/file_types.cc. Validation, file names, `-o` and `--help` all follow from the row.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "mechc/v1/file.pb.h"

namespace mechc {

struct FileFormat {
  enum Trait {
    kHoldsSection = 1,  // A section can be written in this format, and so can a member's section.
    kHoldsSolid = 2,    // A member's solid or a part can be written in this format.
    kNeedsMesh = 4,     // The solid is written from its mesh.
    kNeedsDisplayMesh = 8,  // A part is written from the mesh that knows its faces.
    kHoldsFrame = 16,       // A frame can be written in this format.
    kIsScript = 32,
  };

  v1::Format id;
  std::string_view media_type;
  // The endings of a file name that select this format. The server names its files with the first.
  std::array<std::string_view, 3> endings;
  int traits;
  std::string_view help_note{};  // What `--help` adds in brackets, for a solid's file.

  bool Has(Trait trait) const { return (traits & trait) != 0; }
};

// The endings are tried in this order, so ".drawing.svg" must come before ".svg".
inline constexpr auto kFileFormats = [] {
  using enum FileFormat::Trait;
  return std::to_array<FileFormat>({
      {v1::FORMAT_STEP, "model/step", {".step", ".stp"}, kHoldsSolid | kHoldsFrame},
      {v1::FORMAT_STL, "model/stl", {".stl"}, kHoldsSolid | kNeedsMesh},
      {v1::FORMAT_3MF, "model/3mf", {".3mf"}, kHoldsSolid | kHoldsFrame | kNeedsMesh},
      {v1::FORMAT_GLB, "model/gltf-binary", {".glb"}, kHoldsSolid | kNeedsDisplayMesh},
      {v1::FORMAT_DXF, "image/vnd.dxf", {".dxf"}, kHoldsSection},
      {v1::FORMAT_SVG_DRAWING, "image/svg+xml", {".drawing.svg"}, kHoldsSection},
      {v1::FORMAT_SVG, "image/svg+xml", {".svg"}, kHoldsSection},
      {v1::FORMAT_PNG,
       "image/png",
       {".png"},
       kHoldsSection | kHoldsSolid | kHoldsFrame | kNeedsMesh,
       "four views"},
      {v1::FORMAT_NX_JOURNAL,
       "text/x-python",
       {"_nx.py", "-nx.py", ".nx.py"},
       kHoldsSolid | kIsScript,
       "an NX journal"},
      {v1::FORMAT_BUILD123D, "text/x-python", {".py"}, kHoldsSolid | kIsScript, "build123d"},
      {v1::FORMAT_CSV, "text/csv", {".csv"}, kHoldsFrame},
  });
}();

// Returns null for a number that is no format's.
inline const FileFormat* FindFormat(int id) {
  const auto* format = std::ranges::find(kFileFormats, id, &FileFormat::id);
  return format != kFileFormats.end() ? format : nullptr;
}

// Whether any of these format numbers, such as a request's `formats`, has the trait.
bool AnyFormatHas(const auto& ids, FileFormat::Trait trait) {
  return std::ranges::any_of(ids, [trait](int id) {
    const FileFormat* format = FindFormat(id);
    return format != nullptr && format->Has(trait);
  });
}

}  // namespace mechc
