#pragma once

#include <optional>
#include <vector>

#include <GeomAbs_SurfaceType.hxx>
#include <NCollection_DataMap.hxx>
#include <TopTools_OrientedShapeMapHasher.hxx>
#include <absl/functional/function_ref.h>
#include <gp_Ax3.hxx>

#include "core/geometry/box.h"
#include "worker/kernel/shapes.h"

// Measures the commonest faces directly, in a time that is linear in their edges. They are a plane
// that is bounded by lines and circles, which needs no pcurves, and a cylinder, a cone, a sphere or
// a torus that is bounded by its own parallels and meridians.
//
//   if (const auto analytic = AnalyticFace::Of(face)) area = analytic->Area().area;
namespace mechc::worker {

struct FaceArea {
  double area = 0;
  gp_XYZ centroid;
};

class AnalyticFace {
 public:
  // A point of a rule of integration, with the outward normal there. It may lie off the face, and
  // its share of the area may be negative.
  struct Node {
    gp_XYZ point;
    gp_XYZ normal;
    double area;
  };

  // Returns nothing for any other kind of face.
  static std::optional<AnalyticFace> Of(const TopoDS_Face& face);

  // Visits the nodes of a fixed rule. To within rounding, it is exact for any quadratic in the
  // position, also when that is multiplied by the position's component along the normal.
  void ForEachNode(absl::FunctionRef<void(const Node&)> visit) const;

  FaceArea Area() const;

  // Returns the signed volume of the cone from the apex to the face.
  double VolumeFrom(const gp_XYZ& apex) const;

  // The rest is in the parameters of the face's surface, with u as x and v as y.
  const Box& bounds() const { return bounds_; }

  // Returns whether the place is inside the face, and more than `margin` from its edges.
  bool Holds(Point place, double margin) const;

  // Returns the point, and the outward normal there.
  gp_Ax1 At(Point place) const;

 private:
  // A line, or an arc of up to a whole turn. The face lies to its left.
  struct Side {
    bool Spans(Point direction) const;
    bool IsWithin(double reach, Point place) const;
    double AngleSeenFrom(Point place) const;

    Point from;
    Point to;
    Point centre{};
    double radius = 0;
    double sweep = 0;  // It is in radians, positive if counter-clockwise, and zero for a line.
  };

  // A point of the curve that is turned to make a round surface, with its derivative along v.
  struct Meridian {
    Point place;  // It has the distance from the axis as x, and the height as y.
    Point way;
  };

  AnalyticFace() = default;

  bool ReadSurface(const TopoDS_Face& face);
  std::optional<Side> OnPlane(const TopoDS_Edge& edge) const;
  static std::optional<Side> OnRound(const TopoDS_Edge& edge, const TopoDS_Face& face);
  void Add(const Side& side);

  gp_XYZ InPlane(Point vector) const;
  // For a sphere or a torus, `v` is the cosine and the sine of v. For the others, v is its x.
  Meridian MeridianAt(Point v) const;
  Node NodeAt(Point spoke, const Meridian& meridian, double weight) const;
  void VisitFan(const Side& side, absl::FunctionRef<void(const Node&)> visit) const;
  void VisitStrip(const Side& side, absl::FunctionRef<void(const Node&)> visit) const;

  GeomAbs_SurfaceType type_ = GeomAbs_Plane;
  gp_Ax3 axes_;
  double outward_ = 1;  // It is -1 if the face looks toward its axis, or against a plane's z.
  double radius_ = 0;   // This is the distance from the axis at v = 0, or to a torus's tube.
  double tube_ = 0;     // This is the radius of a sphere, or of a torus's tube.
  Point slope_{0, 1};   // This is the direction of a cylinder's or a cone's meridian.
  std::vector<Side> sides_;
  Box bounds_;
};

// Reads each face once, for several passes over one shape.
class AnalyticFaces {
 public:
  // The result lasts as long as this does.
  const std::optional<AnalyticFace>& Of(const TopoDS_Face& face);

 private:
  NCollection_DataMap<TopoDS_Shape, std::optional<AnalyticFace>, TopTools_OrientedShapeMapHasher>
      read_;
};

// This is exact for an analytic face, and takes the kernel's quick rule for any other.
FaceArea RoughAreaOf(const TopoDS_Face& face, const std::optional<AnalyticFace>& analytic);

}  // namespace mechc::worker
