#pragma once

#include "core/drawing/curves.h"
#include "core/drawing/dxf/records.h"

// Reads the geometry of DXF entities with dxflib, as seen from +z.
namespace mechc::drawing {

// An INSERT puts copies of a block in columns and rows.
struct Placing {
  Affine frame;  // This moves and turns the whole array.
  Affine scale;
  Point spacing;
  int columns = 1;
  int rows = 1;
};

// This is what an entity has in place of geometry that cannot be read. It completes the sentence
// "the entity ...".
struct Flaw {
  std::string what;
};

struct Geometry {
  Trace trace{};
  Affine plane{};  // This maps the trace's own coordinates to those of its block.
  std::optional<Placing> placing{};
  std::optional<Flaw> flaw{};
};

bool IsCurveType(std::string_view type);

// Takes the record of a curve or an INSERT. That of a POLYLINE is followed by its vertices.
Geometry GeometryOf(std::span<const Record> records);

}  // namespace mechc::drawing
