#include "worker/shell/offset_face.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepLProp_SLProps.hxx>
#include <BRepOffset_Offset.hxx>
#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ElSLib.hxx>
#include <Geom_ConicalSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_SphericalSurface.hxx>
#include <Geom_ToroidalSurface.hxx>
#include <gp_Pln.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/transforms.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

// The range of one of a surface's two parameters.
struct Range {
  double low = Precision::Infinite();
  double high = -Precision::Infinite();
  bool is_low_fixed = false;
  bool is_high_fixed = false;

  double At(double share) const { return std::lerp(low, high, share); }

  void Add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  // The range grows at each end that is not fixed, but stays within one period.
  void Widen(double by, double period = Precision::Infinite()) {
    const int ends = (is_low_fixed ? 0 : 1) + (is_high_fixed ? 0 : 1);
    by = std::min(by, (period - (high - low)) / std::max(ends, 1));
    low -= is_low_fixed ? 0 : by;
    high += is_high_fixed ? 0 : by;
  }

  void Clamp(double least, double most) {
    low = std::max(low, least);
    high = std::min(high, most);
  }
};

using Ranges = std::array<Range, 2>;

// Gives the parameters of a point of an edge.
using Chart = std::function<gp_Pnt2d(const TopoDS_Edge& edge, double parameter)>;

Ranges RangesOf(const TopoDS_Edge& edge, const Chart& chart, Ranges ranges = {}) {
  constexpr int kSpans = 32;
  double first = 0;
  double last = 0;
  BRep_Tool::Range(edge, first, last);
  for (int i = 0; i <= kSpans; ++i) {
    const gp_Pnt2d at = chart(edge, std::lerp(first, last, 1.0 * i / kSpans));
    ranges[0].Add(at.X());
    ranges[1].Add(at.Y());
  }
  return ranges;
}

// Fixes the sides of the face's rectangle of parameters along which the smooth edges run. Returns
// nothing if one of them runs along no side.
std::optional<Ranges> FixedAt(const std::vector<TopoDS_Edge>& smooth, const Chart& chart,
                              Ranges ranges) {
  const auto fix = [](const Range& own, Range& whole) {
    const bool is_low = own.high - whole.low < kSameMm;
    const bool is_high = whole.high - own.low < kSameMm;
    whole.is_low_fixed |= is_low;
    whole.is_high_fixed |= is_high;
    return is_low || is_high;
  };
  for (const TopoDS_Edge& edge : smooth) {
    const Ranges own = RangesOf(edge, chart);
    if (!fix(own[0], ranges[0]) && !fix(own[1], ranges[1])) return std::nullopt;
  }
  return ranges;
}

// Returns the greater and the lesser curvature toward the material, at shares of the face's ranges.
std::pair<double, double> CurvaturesAt(const TopoDS_Face& face, double across, double along) {
  const BRepAdaptor_Surface surface(face);
  BRepLProp_SLProps point(
      surface, std::lerp(surface.FirstUParameter(), surface.LastUParameter(), across),
      std::lerp(surface.FirstVParameter(), surface.LastVParameter(), along), 2, kSameMm);
  if (face.Orientation() == TopAbs_REVERSED) return {point.MaxCurvature(), point.MinCurvature()};
  return {-point.MinCurvature(), -point.MaxCurvature()};
}

// Returns the share of the face that bends too tightly to have an offset at this depth.
double FoldedShare(const TopoDS_Face& face, double depth) {
  constexpr int kRows = 9;
  constexpr double kInset = 1e-3;
  int folded = 0;
  for (int i = 0; i < kRows * kRows; ++i) {
    const auto share = [](int row) { return std::lerp(kInset, 1 - kInset, row / (kRows - 1.0)); };
    const auto [most, least] = CurvaturesAt(face, share(i / kRows), share(i % kRows));
    if (std::max(most * depth, least * depth) > 1 - kSameMm) ++folded;
  }
  return 1.0 * folded / (kRows * kRows);
}

// Returns as much of a convex polygon as lies on the side of a border that its direction points to.
std::vector<gp_XYZ> Clipped(const std::vector<gp_XYZ>& polygon, const gp_Ax1& border) {
  const auto height = [&](const gp_XYZ& point) {
    return (point - border.Location().XYZ()).Dot(border.Direction().XYZ());
  };
  std::vector<gp_XYZ> kept;
  for (gp_XYZ last = polygon.back(); const gp_XYZ& next : polygon) {
    const auto [low, high] = std::minmax({height(last), height(next)});
    if (low < -kSameMm && high > kSameMm)
      kept.push_back(last + (next - last) * (height(last) / (height(last) - height(next))));
    if (height(next) >= -kSameMm) kept.push_back(next);
    last = next;
  }
  return kept;
}

class FaceMover {
 public:
  FaceMover(const TopoDS_Face& face, double depth, double margin, const TopTools_MapOfShape& smooth)
      : face_(face), surface_(face), depth_(depth), margin_(margin) {
    for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
      if (smooth.Contains(edge)) smooth_.push_back(TopoDS::Edge(edge));
    }
  }

  Shapes Moved() const {
    if (const std::optional<gp_Dir> normal = FlatNormal(face_)) return {Flat(*normal)};
    const Chart chart = [&](const TopoDS_Edge& edge, double parameter) {
      return BRepAdaptor_Curve2d(edge, face_).Value(parameter);
    };
    const std::optional<Ranges> ranges =
        FixedAt(smooth_, chart,
                {Range{surface_.FirstUParameter(), surface_.LastUParameter()},
                 Range{surface_.FirstVParameter(), surface_.LastVParameter()}});
    if (!ranges) return {BRepOffset_Offset(face_, -depth_).Face()};
    const std::optional<RoundFace> round = AsRound(face_);
    return round ? Shapes{Round(*round, *ranges)} : Fitted(*ranges);
  }

 private:
  TopoDS_Shape Flat(const gp_Dir& normal) const {
    const gp_Trsf sink = Shift(normal.XYZ() * -depth_);
    const gp_Pnt corner = BRep_Tool::Pnt(TopoDS::Vertex(PartsOf(face_, TopAbs_VERTEX).front()));
    const std::optional<gp_Dir> way = smooth_.empty() ? std::nullopt : StraightWay(smooth_.front());
    const gp_Pln plane(way ? gp_Ax3(corner, normal, *way) : gp_Ax3(corner, normal));
    const Chart chart = [&](const TopoDS_Edge& edge, double parameter) {
      gp_Pnt2d at;
      ElSLib::Parameters(plane, BRepAdaptor_Curve(edge).Value(parameter),
                         at.ChangeCoord().ChangeCoord(1), at.ChangeCoord().ChangeCoord(2));
      return at;
    };
    Ranges whole;
    for (const TopoDS_Shape& edge : PartsOf(face_, TopAbs_EDGE))
      whole = RangesOf(TopoDS::Edge(edge), chart, whole);
    auto& [u, v] = whole;
    u.Widen(margin_);
    v.Widen(margin_);
    std::vector<gp_XYZ> outline;
    for (const gp_XY& at :
         {gp_XY(u.low, v.low), {u.high, v.low}, {u.high, v.high}, {u.low, v.high}})
      outline.push_back(ElSLib::Value(at.X(), at.Y(), plane).XYZ());
    for (const TopoDS_Edge& edge : smooth_) {
      const std::optional<gp_Ax1> border = BorderAlong(edge, normal);
      if (!border) return MovedCopy(WithSharpHolesFilled(), sink);
      outline = Clipped(outline, *border);
    }
    BRepBuilderAPI_MakePolygon wire;
    for (const gp_XYZ& point : outline) wire.Add(gp_Pnt(point).Transformed(sink));
    wire.Close();
    return BRepBuilderAPI_MakeFace(plane.Transformed(sink), wire);
  }

  // Returns a point of the edge and the way into the face, if the edge is straight and has all of
  // the flat face on one side.
  std::optional<gp_Ax1> BorderAlong(const TopoDS_Edge& edge, const gp_Dir& normal) const {
    const std::optional<gp_Dir> way = StraightWay(edge);
    if (!way) return std::nullopt;
    const gp_Ax1 across(BRep_Tool::Pnt(TopExp::FirstVertex(edge)), normal.Crossed(*way));
    const auto [least, most] = Span(face_, across);
    if (least > -kLevelMm) return across;
    return most < kLevelMm ? std::optional(across.Reversed()) : std::nullopt;
  }

  TopoDS_Shape WithSharpHolesFilled() const {
    const TopoDS_Shape outline = BRepTools::OuterWire(face_);
    TopoDS_Shape filled = face_.EmptyCopied();
    for (const TopoDS_Shape& wire : PartsOf(face_, TopAbs_WIRE)) {
      const Shapes edges = PartsOf(wire, TopAbs_EDGE);
      if (wire.IsSame(outline) || std::ranges::find_first_of(edges, smooth_) != edges.end())
        BRep_Builder().Add(filled, wire);
    }
    return filled;
  }

  TopoDS_Shape Round(const RoundFace& round, Ranges ranges) const {
    auto& [u, v] = ranges;
    const double growth = round.is_concave ? depth_ : -depth_;
    Handle(Geom_Surface) moved;
    double girth = 0;  // This is about the distance of the moved face from its axis.
    if (round.type == GeomAbs_Cylinder) {
      girth = surface_.Cylinder().Radius() + growth;
      moved = new Geom_CylindricalSurface(round.axes, girth);
      v.Widen(margin_);
    } else if (round.type == GeomAbs_Sphere) {
      girth = surface_.Sphere().Radius() + growth;
      moved = new Geom_SphericalSurface(round.axes, girth);
      v.Widen(margin_ / girth);
      v.Clamp(-M_PI_2, M_PI_2);
    } else if (round.type == GeomAbs_Torus) {
      const double tube = surface_.Torus().MinorRadius() + growth;
      girth = surface_.Torus().MajorRadius();
      moved = new Geom_ToroidalSurface(round.axes, girth, tube);
      const double outermost = 2 * M_PI * std::round(v.At(0.5) / (2 * M_PI));
      v.Widen(margin_ / tube, 2 * M_PI);
      if (tube > girth)
        v.Clamp(outermost - std::acos(-girth / tube), outermost + std::acos(-girth / tube));
    } else {
      moved = Cone(growth, v);
      girth = Handle(Geom_ConicalSurface)::DownCast(moved)->RefRadius() / 2;
    }
    u.Widen(margin_ / girth, 2 * M_PI);
    return BRepBuilderAPI_MakeFace(moved, u.low, u.high, v.low, v.high, Precision::Confusion());
  }

  // The moved cone counts v from its wide end, since its narrow end may lie beyond its apex.
  Handle(Geom_Surface) Cone(double growth, Range& v) const {
    const gp_Cone cone = surface_.Cone();
    const double sine = std::sin(cone.SemiAngle());
    const double cosine = std::cos(cone.SemiAngle());
    const auto [narrow, wide] = sine > 0 ? std::pair(v.low, v.high) : std::pair(v.high, v.low);
    const double radius = cone.RefRadius() + wide * sine + growth * cosine;
    const bool has_tip = cone.RefRadius() + narrow * sine < kSameMm;
    v.low -= wide;
    v.high -= wide;
    v.Widen(margin_);
    double& end = sine > 0 ? v.low : v.high;
    if (has_tip || radius + end * sine < 0) end = -radius / sine;
    const gp_Vec lift = gp_Vec(cone.Axis().Direction()) * (wide * cosine - growth * sine);
    return new Geom_ConicalSurface(cone.Position().Translated(lift), cone.SemiAngle(), radius);
  }

  // Returns the ends of the pieces of a range on which the surface is smooth. A closed surface has
  // several pieces, and the last pieces go on beyond the surface's own ends.
  std::vector<double> Breaks(Range range, bool is_u) const {
    constexpr int kPiecesIfClosed = 4;
    const int count = is_u ? surface_.NbUIntervals(GeomAbs_C3) : surface_.NbVIntervals(GeomAbs_C3);
    TColStd_Array1OfReal knots(1, count + 1);
    is_u ? surface_.UIntervals(knots, GeomAbs_C3) : surface_.VIntervals(knots, GeomAbs_C3);
    std::vector<double> breaks(knots.begin(), knots.end());
    const gp_Pnt2d middle((surface_.FirstUParameter() + surface_.LastUParameter()) / 2,
                          (surface_.FirstVParameter() + surface_.LastVParameter()) / 2);
    const auto point = [&](double at) {
      return is_u ? surface_.Value(at, middle.Y()) : surface_.Value(middle.X(), at);
    };
    if (point(range.low).IsEqual(point(range.high), kLevelMm)) {
      for (int i = 1; count == 1 && i < kPiecesIfClosed; ++i)
        breaks.insert(breaks.end() - 1, range.At(1.0 * i / kPiecesIfClosed));
      return breaks;
    }
    const double length = point(range.At(0.5)).Distance(point(range.low)) +
                          point(range.At(0.5)).Distance(point(range.high));
    range.Widen((range.high - range.low) * std::min(margin_ / length, 0.5));
    breaks.front() = range.low;
    breaks.back() = range.high;
    return breaks;
  }

  Shapes Fitted(const Ranges& ranges) const {
    constexpr size_t kMostPieces = 200;
    if (FoldedShare(face_, depth_) > 0) throw Unsound("a face bends more tightly than its wall");
    const std::vector<double> us = Breaks(ranges[0], true);
    const std::vector<double> vs = Breaks(ranges[1], false);
    if (us.size() * vs.size() > kMostPieces) throw Unsound("a face has too many spans");
    const Handle(Geom_Surface) whole = GeomAdaptor_Surface(BRep_Tool::Surface(face_)).Surface();
    const double rise = face_.Orientation() == TopAbs_REVERSED ? depth_ : -depth_;
    Shapes pieces;
    for (size_t i = 1; i < us.size(); ++i) {
      for (size_t j = 1; j < vs.size(); ++j) {
        pieces.push_back(FittedFace([&](double along, double up) {
          gp_Pnt point;
          gp_Vec du;
          gp_Vec dv;
          whole->D1(std::lerp(us[i - 1], us[i], along), std::lerp(vs[j - 1], vs[j], up), point, du,
                    dv);
          return point.Translated(du.Crossed(dv).Normalized() * rise);
        }));
      }
    }
    return pieces;
  }

  const TopoDS_Face& face_;
  BRepAdaptor_Surface surface_;
  double depth_;
  double margin_;
  std::vector<TopoDS_Edge> smooth_;
};

}  // namespace

bool VanishesAt(const TopoDS_Face& face, double depth) { return FoldedShare(face, depth) == 1; }

Shapes OffsetFace(const TopoDS_Face& face, double depth, double margin,
                  const TopTools_MapOfShape& smooth) {
  return FaceMover(face, depth, margin, smooth).Moved();
}

}  // namespace mechc::worker
