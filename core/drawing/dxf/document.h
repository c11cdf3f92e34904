#pragma once

#include <map>

#include "core/drawing/dxf/geometry.h"
#include "core/geometry/effort.h"

// The parts of a DXF that decide what is drawn: its unit, layers, line types, blocks and entities.
namespace mechc::drawing {

// Names are in UTF-8. A key is a name in its Folded form, since a DXF's names ignore case.
struct Entity {
  enum Role { kCurve, kInsert, kUnreadable, kNote };

  std::string type;
  int line;
  Role role;
  std::string layer;
  std::string layer_key;
  std::string line_type_key;
  std::string block_key;
  bool is_invisible;
  bool is_on_paper;
  Geometry geometry;
  Box note_bounds{};  // This is where a note stands. It is empty if the note does not say.
};

struct Layer {
  bool is_off = false;
  bool is_frozen = false;
  std::string line_type_key{};
};

struct Block {
  Point base;
  bool is_external = false;
  std::vector<Entity> entities{};
};

struct DxfDocument {
  int unit_code = 0;  // This is $INSUNITS.
  std::map<std::string, Layer> layers;
  std::map<std::string, bool> is_dashed;  // This has each line type.
  std::map<std::string, Block> blocks;
  std::vector<Entity> entities;
};

DxfDocument ParseDxf(std::string_view text, const Checkpoint& checkpoint);

}  // namespace mechc::drawing
