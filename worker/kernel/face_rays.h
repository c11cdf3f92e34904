#pragma once

#include <GeomAdaptor_Surface.hxx>
#include <gp_Lin.hxx>

#include "worker/kernel/trim.h"

// Finds where lines pass through a face, many times sooner than the kernel does. A line that grazes
// the face, or passes through an edge, may be misread.
namespace mechc::worker {

class FaceRays {
 public:
  explicit FaceRays(const TopoDS_Face& face);

  // Returns how far along the line each crossing is, in no order.
  std::vector<double> Crossings(const gp_Lin& line) const;

 private:
  // A crossing of the whole surface, with its parameters there.
  struct Hit {
    double along;
    gp_XY at;
  };

  void LayGrid();
  gp_XY GridParameters(double column, double row) const;

  std::vector<Hit> HitsOnElementary(const gp_Lin& line) const;
  std::vector<Hit> HitsOnFreeform(const gp_Lin& line) const;

  Trim trim_;
  GeomAdaptor_Surface surface_;

  // A freeform surface has a grid of points, and lies within `sag_` of the grid's cells.
  int columns_ = 0;
  int rows_ = 0;
  std::vector<gp_XYZ> grid_;
  double sag_ = 0;
};

}  // namespace mechc::worker
