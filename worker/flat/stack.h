#pragma once

#include <set>

#include <absl/container/flat_hash_set.h>

#include "worker/flat/arrangement.h"
#include "worker/flat/spans.h"
#include "worker/query/lineage.h"

// A stack is a solid whose faces are all level or upright. It is a column of slabs over each cell
// of an arrangement. Its skin is in patches: a cap at each end of a slab, and a wall on a border
// wherever there is material on the left alone. Patches that adjoin on one surface are one face.
//
// A boolean costs only what its tool covers:
//
//   for (const Operand& copy : copies) stack.Combine(copy, /*adds=*/false);
//   Settle(stack);
namespace mechc::worker::flat {

// Faces are named by their places in a list of these, which all the stacks of a part share.
struct Face {
  Lineage lineage{};
  // If there are any, it stands for these faces where they coincide, until they are regrouped.
  std::vector<size_t> members{};
};

struct Slab : Span {
  size_t bottom, top;  // These are faces.
};

struct Wall : Span {
  size_t face;
};

struct Patch {
  enum Kind { kBottom, kTop, kWall };

  auto operator<=>(const Patch&) const = default;

  Kind kind;
  size_t place;  // This is a cap's cell, or a wall's border.
  Span span;     // A cap's has no height.
};

// A face, and all its patches.
struct Patchwork {
  size_t face;
  std::vector<Patch> patches;
};

// A solid as the plain lists that a boolean takes.
struct Operand {
  std::vector<std::pair<size_t, Slab>> slabs;  // Each has its cell.
  std::vector<std::pair<size_t, Wall>> walls;  // Each has its border, and they are sorted by that.
};

class Stack {
 public:
  using Column = absl::InlinedVector<Slab, 2>;
  using Walls = absl::InlinedVector<Wall, 1>;

  Stack(const Arrangement& map, std::vector<Face>& faces) : map_(map), faces_(faces) {}

  // Returns the space that was filled or cleared.
  Blocks Combine(const Operand& tool, bool adds);

  // Makes faces of the patches that have changed since the last call, and returns those faces. Each
  // has the lineage of all the faces that it came from.
  std::vector<Patchwork> Regroup();

  const Column& ColumnOver(size_t cell) const { return ListAt(columns_, cell); }
  const Walls& WallsOn(size_t border) const { return ListAt(walls_, border); }

  // Returns the face of the cap of this kind at this height, or kNone.
  size_t CapOver(size_t cell, Patch::Kind kind, double height) const;

  // Some of these cells may have been cleared again.
  const std::vector<size_t>& cells() const { return cells_; }

  Operand AsOperand() const;
  std::vector<Patchwork> AllFaces() const;

  const Arrangement& map() const { return map_; }
  Lineage& LineageOf(size_t face) const { return faces_[face].lineage; }

 private:
  void CombineColumn(size_t cell, const Slab& tool, bool adds);
  void RebuildWalls(size_t border, const Operand& tool, bool adds);
  size_t Coinciding(size_t one, size_t other);
  size_t* FaceOf(const Patch& patch);
  void ForEachAdjoining(const Patch& patch, const auto& visit);
  Patchwork Flood(const Patch& seed, absl::flat_hash_set<size_t>& retired);
  bool AreJoined(const std::set<Patch>& patches);

  const Arrangement& map_;
  std::vector<Face>& faces_;
  std::vector<size_t> cells_;
  absl::flat_hash_map<size_t, Column> columns_;
  absl::flat_hash_map<size_t, Walls> walls_;
  std::vector<Patch> gained_, lost_;  // These have changed since the last regrouping.
};

}  // namespace mechc::worker::flat
