// The writers of each file format, and the values that they write from. proto/file_formats.h has
// the facts about each format that the command line needs too.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/export/mesh.h"
#include "core/history/history.h"
#include "core/picture/page.h"
#include "core/picture/views.h"
#include "core/section/member.h"
#include "mechc/v1/file.pb.h"
#include "server/rpc.h"

namespace mechc::server {

// One printed piece of a member. A member's files hold one piece, however many it is cut into.
class Piece {
 public:
  Piece(const Member& whole, const std::optional<Findings>& found, std::string file_stem,
        const CallContext& context)
      : member(whole), findings(found), name(std::move(file_stem)), call(context) {}

  // The mesh is made at the first use, and shared by all the formats that need it.
  const Mesh& mesh();

  const Member& member;
  const std::optional<Findings>& findings;
  const std::string name;
  const CallContext& call;

 private:
  std::optional<Mesh> mesh_;
};

// What a part's files are written from. The STEP and the mesh stay empty unless a file needs them.
struct BuiltPart {
  part::History history;
  std::string label;  // The part's name, made safe for an XML attribute.
  std::string title;  // The label, with an ellipsis if the name is longer.
  std::string journal{};
  std::string step{};
  Mesh mesh{};
  std::string glb{};
  Triple size{};
  Triple centre{};  // The centre of its bounding box.

  PicturedPart Pictured() const { return {title, mesh, size, centre}; }
};

struct BuiltFrame;

struct FileContent {
  std::string data;
  std::string view{};  // Which picture of a solid or a stress this is. Empty for any other file.
};

// A format that holds a section has `write_section`, and one that holds a solid has the other two
// writers. Where there is no `write_member`, a member is written as its section. A format with
// `write_page` gains the contour plot, if there are loads.
struct FileType {
  v1::Format format;
  void (*add_mark)(std::string& file);
  std::string (*write_section)(const Section&, const std::optional<Findings>&) = nullptr;
  std::vector<FileContent> (*write_member)(Piece&) = nullptr;
  std::vector<FileContent> (*write_part)(const BuiltPart&) = nullptr;
  std::vector<FileContent> (*write_frame)(const BuiltFrame&, const CallContext&) = nullptr;
  std::string (*write_page)(const Page&) = nullptr;
};

// The format must be one of kFileFormats.
const FileType& FileTypeOf(v1::Format format);

}  // namespace mechc::server
