#include "worker/kernel/threaded_rod.h"

#include <algorithm>
#include <map>

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeSolid.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <GC_MakeSegment.hxx>
#include <Geom2d_BSplineCurve.hxx>
#include <Geom_BSplineSurface.hxx>
#include <Geom_Circle.hxx>
#include <Geom_ConicalSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_Plane.hxx>
#include <TopoDS_Shell.hxx>

#include "core/geometry/loop.h"
#include "worker/io/notices.h"
#include "worker/kernel/chains.h"
#include "worker/kernel/skins.h"

namespace mechc::worker {
namespace {

// A point of the unrolled rod has the angle as its x, and the height as its y.
struct Linear {
  double per_radian, per_mm, constant;

  double At(Point at) const { return per_radian * at.x + per_mm * at.y + constant; }
  Linear operator-(const Linear& other) const {
    return {per_radian - other.per_radian, per_mm - other.per_mm, constant - other.constant};
  }
};

// Returns the depth of the basic 60 degree profile, which is five eighths of its whole triangle.
double ThreadDepth(double pitch) { return 5.0 / 8 * pitch * std::numbers::sqrt3 / 2; }

// Corners of faces that are nearer than this are one.
constexpr double kRodWeldMm = kSameMm;

// Returns the part of a convex polygon where the function is not negative.
Polygon Clipped(const Polygon& polygon, const Linear& function) {
  Polygon kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point from = polygon[i];
    const Point to = polygon[(i + 1) % polygon.size()];
    const double here = function.At(from);
    const double there = function.At(to);
    if (here >= 0) kept.push_back(from);
    if (here * there < 0) kept.push_back(from + (to - from) * (here / (here - there)));
  }
  return kept;
}

gp_Pnt RolledUp(Point at, const Linear& radius) {
  return {radius.At(at) * std::cos(at.x), radius.At(at) * std::sin(at.x), at.y};
}

// One polynomial of this degree follows half a turn to a few billionths of its radius.
constexpr int kHelixDegree = 10;

// Returns that polynomial through the images of a line on the unrolled rod.
Handle(Geom_BSplineCurve) HelixBetween(Point from, Point to, const Linear& radius) {
  const auto point_at = [&](double share) { return RolledUp(from + (to - from) * share, radius); };
  return PolynomialThrough(point_at, kHelixDegree);
}

// Half a turn of a crest, a flank or a root. Its corners run counter-clockwise from its lowest.
struct Cell {
  std::array<Point, 4> corners;
  Linear radius;
};

// A surface of the rod, and the map from the unrolled rod to its own parameters.
struct Sheet {
  Handle(Geom_Surface) surface;
  Linear u, v;
};

Sheet SheetOf(const Cell& cell, const Linear& radius) {
  const auto [low, low_end, high_end, high] = cell.corners;
  if (radius.per_radian == 0) {
    // Its own angles start a quarter turn before the cell's, which keeps the face off the seam.
    const double zero = low.x - M_PI_2;
    const gp_Ax3 axes({0, 0, low.y}, gp::DZ(), {std::cos(zero), std::sin(zero), 0});
    if (radius.per_mm == 0)
      return {new Geom_CylindricalSurface(axes, radius.constant), {1, 0, -zero}, {0, 1, -low.y}};
    // A cone is placed where it is widest, so that its radius there is positive.
    const double z = radius.per_mm > 0 ? high_end.y : low.y;
    return {new Geom_ConicalSurface(axes.Translated(gp_Vec(0, 0, z - low.y)),
                                    std::atan(radius.per_mm), radius.At({0, z})),
            {1, 0, -zero},
            {0, M_SQRT2, -M_SQRT2 * z}};
  }
  const std::array rails{HelixBetween(low, low_end, radius), HelixBetween(high, high_end, radius)};
  TColgp_Array2OfPnt poles(1, kHelixDegree + 1, 1, 2);
  for (int i = 1; i <= kHelixDegree + 1; ++i) {
    for (const int side : {1, 2}) poles(i, side) = rails.at(side - 1)->Pole(i);
  }
  const std::array counts{2, 2};
  const double rise = (low_end.y - low.y) / M_PI;
  const double width = high.y - low.y;
  return {new Geom_BSplineSurface(poles, rails[0]->Knots(), rails[0]->Knots(),
                                  rails[0]->Multiplicities(),
                                  TColStd_Array1OfInteger(counts[0], 1, 2), kHelixDegree, 1),
          {1 / M_PI, 0, -low.x / M_PI},
          {-rise / width, 1 / width, (rise * low.x - low.y) / width}};
}

class RodBuilder {
 public:
  explicit RodBuilder(const RodSizes& rod) : rod_(rod) {
    builder_.MakeShell(shell_);
    const double minor = rod.major_radius - ThreadDepth(rod.pitch);
    if (rod.chamfer > 0) cones_.push_back({0, -1, rod.major_radius - rod.chamfer + rod.length});
    if (rod.flares[0] > 0) cones_.push_back({0, -1, minor + rod.flares[0]});
    if (rod.flares[1] > 0) cones_.push_back({0, 1, minor + rod.flares[1] - rod.length});
  }

  void AddCell(const Cell& cell) {
    const Polygon within = Clipped(Clipped({cell.corners.begin(), cell.corners.end()}, {0, 1, 0}),
                                   {0, -1, rod_.length});
    std::vector<Linear> radii = cones_;
    radii.push_back(cell.radius);
    for (const Linear& radius : radii) {
      Polygon polygon = within;
      for (const Linear& other : radii)
        polygon = Clipped(polygon, rod_.chamfer > 0 ? other - radius : radius - other);
      AddFace(polygon, radius, cell);
    }
  }

  // The edges that only one face has are the outlines of the two ends.
  TopoDS_Shape Finish() {
    for (const double z : {0.0, rod_.length}) {
      TopoDS_Wire wire;
      builder_.MakeWire(wire);
      for (const auto& [ends, side] : sides_) {
        const double height = BRep_Tool::Pnt(TopExp::FirstVertex(side.edge)).Z();
        if (!side.is_shared && std::abs(height - z) < kLevelMm)
          builder_.Add(wire, side.edge.Reversed());
      }
      TopoDS_Face face;
      builder_.MakeFace(face, new Geom_Plane({0, 0, z}, {0, 0, z > 0 ? 1.0 : -1.0}),
                        Precision::Confusion());
      builder_.Add(face, wire);
      builder_.Add(shell_, face);
    }
    shell_.Closed(true);
    return BRepBuilderAPI_MakeSolid(shell_);
  }

 private:
  // The edge runs the way that the first of its faces goes round.
  struct SharedSide {
    TopoDS_Edge edge;
    bool is_shared = false;
  };

  size_t CornerAt(const gp_Pnt& point) {
    const auto last = by_height_.upper_bound(point.Z() + kRodWeldMm);
    for (auto near = by_height_.lower_bound(point.Z() - kRodWeldMm); near != last; ++near) {
      if (BRep_Tool::Pnt(corners_[near->second]).Distance(point) < kRodWeldMm) return near->second;
    }
    builder_.MakeVertex(corners_.emplace_back(), point, 1.5 * kRodWeldMm);
    return by_height_.emplace(point.Z(), corners_.size() - 1)->second;
  }

  static Link CurveBetween(Point from, Point to, const Linear& radius) {
    if (std::abs(to.x - from.x) < Precision::Angular())
      return GC_MakeSegment(RolledUp(from, radius), RolledUp(to, radius));
    if (std::abs(to.y - from.y) + std::abs(radius.At(to) - radius.At(from)) > kToleranceMm)
      return new Geom_TrimmedCurve(HelixBetween(from, to, radius), 0, 1);
    const gp_Ax2 axes({0, 0, from.y}, {0, 0, to.x - from.x},
                      {std::cos(from.x), std::sin(from.x), 0});
    return new Geom_TrimmedCurve(new Geom_Circle(axes, radius.At(from)), 0,
                                 std::abs(to.x - from.x));
  }

  void AddFace(const Polygon& polygon, const Linear& radius, const Cell& cell) {
    std::vector<std::pair<size_t, Point>> ring;
    for (const Point at : polygon) {
      const size_t corner = CornerAt(RolledUp(at, radius));
      if (std::ranges::count(ring, corner, &std::pair<size_t, Point>::first) == 0)
        ring.emplace_back(corner, at);
    }
    if (ring.size() < 3) return;
    const Sheet sheet = SheetOf(cell, radius);
    TopoDS_Face face;
    builder_.MakeFace(face, sheet.surface, Precision::Confusion());
    TopoDS_Wire wire;
    builder_.MakeWire(wire);
    for (size_t i = 0; i < ring.size(); ++i) {
      auto [start, from] = ring[i];
      auto [end, to] = ring[(i + 1) % ring.size()];
      SharedSide& side = sides_[std::minmax(start, end)];
      side.is_shared = !side.edge.IsNull();
      if (side.is_shared) {
        std::swap(from, to);
      } else {
        const Link link = CurveBetween(from, to, radius);
        side.edge = BRepBuilderAPI_MakeEdge(link, corners_[start], corners_[end],
                                            link->FirstParameter(), link->LastParameter());
      }
      const std::array<gp_Pnt2d, 2> poles{
          {{sheet.u.At(from), sheet.v.At(from)}, {sheet.u.At(to), sheet.v.At(to)}}};
      std::array<double, 2> range{};
      BRep_Tool::Range(side.edge, range[0], range[1]);
      const std::array counts{2, 2};
      builder_.UpdateEdge(side.edge,
                          new Geom2d_BSplineCurve(TColgp_Array1OfPnt2d(poles[0], 1, 2),
                                                  TColStd_Array1OfReal(range[0], 1, 2),
                                                  TColStd_Array1OfInteger(counts[0], 1, 2), 1),
                          face, 1.5 * kRodWeldMm);
      builder_.Add(wire, side.is_shared ? side.edge.Reversed() : side.edge);
    }
    builder_.Add(face, wire);
    builder_.Add(shell_, face);
  }

  const RodSizes& rod_;
  std::vector<Linear> cones_;
  BRep_Builder builder_;
  TopoDS_Shell shell_;
  std::vector<TopoDS_Vertex> corners_;
  std::multimap<double, size_t> by_height_;
  std::map<std::pair<size_t, size_t>, SharedSide> sides_;
};

}  // namespace

TopoDS_Shape ThreadedRod(const RodSizes& rod) {
  // Up the profile come a crest, a flank, a root and a flank. Each row has a height in pitches, and
  // a depth as a share of the whole.
  constexpr std::array<Point, 5> kProfile{
      {{-1.0 / 16, 0}, {1.0 / 16, 0}, {6.0 / 16, 1}, {10.0 / 16, 1}, {15.0 / 16, 0}}};
  // The faces are cut at this angle and half a turn on, where few other faces will have an edge.
  constexpr double kFirstCut = 0.37;
  const double rise = rod.pitch / (2 * M_PI);
  const double depth = ThreadDepth(rod.pitch);
  RodBuilder builder(rod);
  for (int half = -4; half < 2 * rod.length / rod.pitch + 1; ++half) {
    const double angle = kFirstCut + (half & 1) * M_PI;
    const double base = rise * (kFirstCut + half * M_PI);
    for (size_t i = 0; i + 1 < kProfile.size(); ++i) {
      const double low = base + kProfile.at(i).x * rod.pitch;
      const double high = base + kProfile.at(i + 1).x * rod.pitch;
      const double slope = depth * (kProfile.at(i).y - kProfile.at(i + 1).y) / (high - low);
      const double radius = rod.major_radius - depth * kProfile.at(i).y;
      builder.AddCell({{{{angle, low},
                         {angle + M_PI, low + rod.pitch / 2},
                         {angle + M_PI, high + rod.pitch / 2},
                         {angle, high}}},
                       {-slope * rise, slope, radius - slope * (low - rise * angle)}});
    }
  }
  return builder.Finish();
}

}  // namespace mechc::worker
