#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/export/mesh.h"
#include "core/history/history.h"
#include "core/section/member.h"
#include "mechc/v1/file.pb.h"
#include "server/rpc.h"

namespace mechc::server {

// One piece of a member, as its files hold it.
class Piece {
 public:
  Piece(const Member& whole, std::string file_stem, const CallContext& context)
      : member(whole), name(std::move(file_stem)), call(context) {}

  // Made once, for all the formats that need it.
  const Mesh& mesh();

  const Member& member;
  const std::string name;
  const CallContext& call;

 private:
  std::optional<Mesh> mesh_;
};

// A part, with as much of it made as its files need.
struct BuiltPart {
  part::Plan plan;
  std::string label;  // Its name, fit for an XML attribute.
  std::string title;  // The label, with an ellipsis if the name is longer.
  std::string journal{};
  std::string step{};
  Mesh mesh{};
  std::array<double, 3> size{};
};

struct Content {
  std::string data;
  std::string_view view{};
};

// A format, and how to write it. A member with no writer of its own is written as its section.
struct FileType {
  v1::Format format;
  std::string_view suffix;
  std::string_view media_type;
  std::string (*write_section)(const Section&) = nullptr;
  std::vector<Content> (*write_member)(Piece&) = nullptr;
  std::vector<Content> (*write_part)(const BuiltPart&) = nullptr;
};

std::span<const FileType> FileTypes();

}  // namespace mechc::server
