#pragma once

#include <Bnd_Box.hxx>
#include <IntTools_Context.hxx>
#include <ShapeAnalysis_Surface.hxx>
#include <gp_Ax1.hxx>

#include "worker/kernel/box_tree.h"
#include "worker/kernel/shapes.h"

// This samples points on faces and measures distances to them, for the checks of blends and shells.
namespace mechc::worker {

class AnalyticFace;

// Returns one or more points spread over a face, each with its outward normal. Throws Unsound.
std::vector<gp_Ax1> PointsWithin(const TopoDS_Face& face);

// Returns one point near the middle of a face, with its outward normal. Throws Unsound.
gp_Ax1 PointWithin(const TopoDS_Face& face);
gp_Ax1 PointWithin(const TopoDS_Face& face, const std::optional<AnalyticFace>& analytic);

// Returns the middle of the longest of some edges.
gp_Pnt PointAlong(const Shapes& edges);

// Returns three points on each of the face's edges, with the face's outward normal.
std::vector<gp_Ax1> PointsAlongEdges(const TopoDS_Face& face);

// Returns the points of both functions above.
std::vector<gp_Ax1> PointsOn(const TopoDS_Face& face);

// Returns a face on the same surface that reaches right across the box, if that surface can.
TopoDS_Face ExtendedAcross(const TopoDS_Face& face, const Bnd_Box& box);

// This is the whole surface that a face lies on, including what is beyond the face's edges.
class Surface {
 public:
  explicit Surface(const TopoDS_Face& face);

  // Returns the surface's nearest point, and its outward normal there.
  gp_Ax1 Foot(const gp_Pnt& point) const;

  // Returns whether the point is at this depth under the surface, within the slack.
  bool HasAtDepth(const gp_Pnt& point, double depth, double slack) const;

 private:
  TopoDS_Face face_;
  Handle(ShapeAnalysis_Surface) analysis_;
};

// A spline ends, and may be continued in more than one way. This is how far two ways may differ, as
// a share of the distance from its end.
inline constexpr double kSlackPerOverrun = 0.05;

// Says whether points are near some faces or edges.
class Ruler {
 public:
  explicit Ruler(const Shapes& shapes);

  bool IsWithin(double reach, const gp_Pnt& point) const;

 private:
  bool Reaches(const TopoDS_Shape& part, double reach, const gp_Pnt& point) const;

  Shapes parts_;
  BoxTree tree_;
  Handle(IntTools_Context) context_ = new IntTools_Context;
};

}  // namespace mechc::worker
