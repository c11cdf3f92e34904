#pragma once

#include <memory>
#include <vector>

#include <Geom2dAdaptor_Curve.hxx>

#include "worker/kernel/box_tree.h"
#include "worker/kernel/shapes.h"

// Tells which parameters of a face's surface lie within its edges. It is made and asked many times
// sooner than the kernel's classifiers, but a point on an edge may fall on either side.
namespace mechc::worker {

class Trim {
 public:
  explicit Trim(const TopoDS_Face& face);

  bool Holds(const gp_XY& point) const;

  // These are the corners of a box that holds the face's parameters closely.
  const gp_XY& low() const { return low_; }
  const gp_XY& high() const { return high_; }

 private:
  // A piece of an edge, which lies within `sag` of the chord between its ends.
  struct Arc {
    const Geom2dAdaptor_Curve* curve;
    double first;
    double last;
    gp_XY start;
    gp_XY end;
    double sag;
  };

  void AddEdge(const TopoDS_Edge& edge, const TopoDS_Face& face, std::vector<Arc>& loop);

  // Returns whether the ray from the point toward greater u crosses the arc an odd number of times.
  static bool IsCrossed(const Arc& arc, const gp_XY& point);

  std::vector<std::unique_ptr<Geom2dAdaptor_Curve>> curves_;
  std::vector<std::vector<Arc>> loops_;
  std::optional<BoxTree> tree_;  // It has a box for each loop, if there are many.
  gp_XY low_;
  gp_XY high_;
};

}  // namespace mechc::worker
