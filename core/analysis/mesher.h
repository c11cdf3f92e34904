#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/analysis/element.h"
#include "core/geometry/effort.h"
#include "core/geometry/loop.h"

// An adaptive mesh of the six-node triangles of element.h, for the torsion solver.
namespace mechc::analysis {

inline constexpr int kNone = -1;

struct Elements {
  struct Node {
    Point at;
    int loop = kNone;  // This is the boundary loop that the node lies on, if any.
  };

  struct Triangle {
    std::array<int, 6> nodes;
    std::array<int, 3> edges;       // Each side has the index of its boundary edge, or kNone.
    std::array<int, 3> neighbours;  // Each side has the index of the triangle beyond it, or kNone.
    double stray_area;              // This is the area between the curved sides and the true arcs.
  };

  std::vector<Node> nodes;  // The corner nodes come first.
  std::vector<Triangle> triangles;
  int loop_count;
  int corner_count = 0;
};

Nodes NodesOf(const Elements& mesh, const Elements::Triangle& triangle);

// The mesher starts from the section's own corners, and adds points only where it is told to. A
// thin wall then keeps long triangles, which suit quadratic fields. Well-shaped triangles would be
// needed in millions.
class Mesher {
 public:
  Mesher(std::vector<Loop> loops, size_t most_elements);

  // Returns nothing if the mesh would have too many elements. Throws TooIntricate.
  std::optional<Elements> Mesh(const Checkpoint& checkpoint);

  // Adds the circumcentres of these triangles of the last mesh, in the order given. Where one would
  // encroach on a boundary edge, it halves that edge instead, as in Ruppert's algorithm.
  void Refine(const Elements& mesh, const std::vector<size_t>& triangles);

 private:
  // Halves the marked edges, numbered through the loops. Returns false if none is marked.
  bool Halve(const std::vector<bool>& marks);

  std::vector<bool> ArcsThatHideAPoint(const Checkpoint& checkpoint) const;
  Elements Triangulated() const;
  size_t EdgeCount() const;

  std::vector<Loop> loops_;
  std::vector<Point> inner_;
  size_t most_elements_;
};

}  // namespace mechc::analysis
