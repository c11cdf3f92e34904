#pragma once

#include <optional>
#include <vector>

#include "core/analysis/corners.h"
#include "core/analysis/mesh.h"
#include "core/geometry/effort.h"

// The adaptive mesher. It starts from the section's own corners, and adds points only where it is
// told to. A thin wall then keeps long triangles, which suit cubic fields. Well-shaped triangles
// would be needed in millions.
namespace mechc::analysis {

// Beyond this, the matrix factors would take hundreds of megabytes, and seconds would pass between
// checkpoints.
inline constexpr size_t kMostCells = 100000;

class Mesher {
 public:
  Mesher(const std::vector<Region>& regions, double thickness);

  const std::vector<SharpCorner>& corners() const { return corners_; }
  Point PlaceOf(const SharpCorner& corner) const { return graph_.vertices[corner.vertex]; }

  // Returns nothing if the mesh would have too many cells. Throws TooIntricate.
  std::optional<Mesh> Build(const Checkpoint& checkpoint);

  // Refines these cells of the last mesh, in the order given. A cell at a strong corner gives it
  // one more ring. Any other gets its circumcentre, or if that would encroach on a segment, halves
  // the segment instead, as in Ruppert's algorithm.
  void Refine(const Mesh& mesh, const std::vector<size_t>& cells);

  // Returns the cells of the last mesh that have a vertex from the last Refine.
  std::vector<size_t> NewCells(const Mesh& mesh) const;

  // Adds rings round each corner until its last is within the radius. Returns false if it adds
  // none.
  bool GradeTo(double radius);

 private:
  // Cuts the segments into pieces that grow with their distance from the section's own vertices,
  // each of which has a size. A wall's stress is irregular only near its ends.
  void GradeWalls(const std::vector<double>& sizes);

  // Halves the marked segments. Returns false if none is marked.
  bool Halve(const std::vector<bool>& marks);

  // Puts a ring of points round each marked corner, inside its last. Returns false if it added
  // none.
  bool AddRings(const std::vector<bool>& marks);

  // Mends the curved cells that are folded or have no corner. Returns false if there are none.
  bool Unfold(const Mesh& mesh);

  std::vector<bool> ArcsThatHideAPoint(const Checkpoint& checkpoint) const;

  Graph graph_;
  std::vector<Point> inner_;
  std::vector<SharpCorner> corners_;
  std::vector<double> ring_radii_;  // Each corner has that of its last ring, or infinity.
  size_t old_vertex_count_ = 0;     // These are the counts before the last Refine.
  size_t old_inner_count_ = 0;
};

}  // namespace mechc::analysis
