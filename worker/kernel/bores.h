#pragma once

#include <map>

#include <gp_Ax2.hxx>

#include "worker/kernel/analytic_face.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/surfaces.h"

// Recognises a tool that is some cylinders end to end, and finds where it passes through a body.
// Levels count along the tool's axis.
namespace mechc::worker {

struct SteppedRod {
  struct Barrel {
    double from, to, radius;
    TopoDS_Face wall;
  };

  // Returns nothing for any other solid.
  static std::optional<SteppedRod> Of(const TopoDS_Shape& solid);

  double from() const { return barrels.front().from; }
  double to() const { return barrels.back().to; }
  double LevelOf(const gp_Pnt& point) const;
  gp_Pnt PointAt(double level, double radius = 0) const;

  gp_Ax2 axes;
  std::vector<Barrel> barrels;    // Each starts where the last one ends.
  std::vector<TopoDS_Face> ends;  // There is one before each barrel, and one after the last.
};

// A flat face that a rod passes right through.
struct Gate {
  double level;
  bool enters;  // This is true if the material lies beyond it.
  TopoDS_Face face;
};

class GateFinder {
 public:
  explicit GateFinder(const TopoDS_Shape& solids);

  // Returns the gates in order, or nothing if the rod may touch the solids in any other way.
  std::optional<std::vector<Gate>> Along(const SteppedRod& rod, const Bnd_Box& box);

 private:
  bool IsClearOf(size_t face, const SteppedRod& rod, const Bnd_Box& box);

  std::vector<TopoDS_Face> faces_;
  BoxTree tree_;
  AnalyticFaces analytic_;
  // These are made for a face when it first needs them.
  std::map<size_t, BoxTree> tiles_;
  std::map<size_t, Ruler> rulers_;
};

}  // namespace mechc::worker
