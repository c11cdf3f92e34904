#include "worker/step/exact_faces.h"

#include <algorithm>
#include <array>
#include <numbers>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Surface.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_MapOfShape.hxx>
#include <TopoDS_Vertex.hxx>
#include <gp_Cone.hxx>
#include <gp_Torus.hxx>

#include "worker/kernel/shapes.h"

namespace mechc::worker {
namespace {

// An edge may lie this far from its vertices and its faces. It is what a file that is read back may
// drift by.
constexpr double kWidestGapMm = 1e-5;

// A reader merges or drops what is about as small as a tolerance, so each edge must be this many
// times the part's widest one, and no shorter than kShortestEdgeMm.
constexpr double kTolerancesInEdge = 10;
constexpr double kShortestEdgeMm = 0.001;

// Parameters that differ by less than this are the same.
constexpr double kSameParameter = 1e-7;

// A face that comes nearer than this to a pole of its sphere is taken to touch it.
constexpr double kPolarCap = Radians(3);

bool AllEdges(const TopoDS_Face& face, const auto& is_good) {
  for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next()) {
    if (!is_good(TopoDS::Edge(edge.Current()))) return false;
  }
  return true;
}

GeomAbs_SurfaceType KindOf(const TopoDS_Face& face) {
  TopLoc_Location place;
  return GeomAdaptor_Surface(BRep_Tool::Surface(face, place)).GetType();
}

bool IsLineOrCircle(const TopoDS_Edge& edge) {
  TopLoc_Location place;
  double first = 0;
  double last = 0;
  const Handle(Geom_Curve)& curve = BRep_Tool::Curve(edge, place, first, last);
  return !curve.IsNull() && GeomAdaptor_Curve(curve).GetType() <= GeomAbs_Circle;
}

bool IsPlain(const TopoDS_Face& face) {
  return KindOf(face) <= GeomAbs_Cylinder && AllEdges(face, IsLineOrCircle);
}

// Returns whether the face is round, and fills the rectangle of its parameters.
bool IsRoundPatch(const TopoDS_Face& face) {
  if (KindOf(face) > GeomAbs_Torus || face.NbChildren() != 1) return false;
  const BRepAdaptor_Surface surface(face);
  if (surface.GetType() == GeomAbs_Torus &&
      surface.Torus().MajorRadius() <= surface.Torus().MinorRadius() + kShortestEdgeMm) {
    return false;
  }
  const auto is_at_either = [](double value, double first, double last) {
    return std::min(std::abs(value - first), std::abs(value - last)) < kSameParameter;
  };
  return AllEdges(face, [&](const TopoDS_Edge& edge) {
    const BRepAdaptor_Curve2d pcurve(edge, face);
    if (!BRep_Tool::Degenerated(edge) && !IsLineOrCircle(edge)) return false;
    // An edge is on the rectangle's side only if its middle is.
    const gp_Pnt2d middle = pcurve.Value((pcurve.FirstParameter() + pcurve.LastParameter()) / 2);
    return is_at_either(middle.X(), surface.FirstUParameter(), surface.LastUParameter()) ||
           is_at_either(middle.Y(), surface.FirstVParameter(), surface.LastVParameter());
  });
}

// A stated tolerance is often far wider than the true gap, which is what a reader measures.
bool LiesOnItsNeighbours(const TopoDS_Edge& edge, const TopoDS_Face& face) {
  constexpr int kSpans = 8;
  if (BRep_Tool::MaxTolerance(edge, TopAbs_VERTEX) <= kWidestGapMm) return true;
  const BRepAdaptor_Curve curve(edge);
  const BRepAdaptor_Curve on_face(edge, face);
  const auto is_near = [&](double at, const gp_Pnt& point) {
    return curve.Value(at).Distance(point) <= kWidestGapMm;
  };
  for (int i = 0; i <= kSpans; ++i) {
    const double at = std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / kSpans);
    if (!is_near(at, on_face.Value(at))) return false;
  }
  return is_near(curve.FirstParameter(), BRep_Tool::Pnt(TopExp::FirstVertex(edge))) &&
         is_near(curve.LastParameter(), BRep_Tool::Pnt(TopExp::LastVertex(edge)));
}

// The ends of an open edge must be apart too, or a reader may close it.
bool IsLongerThan(double shortest, const TopoDS_Edge& edge) {
  const BRepAdaptor_Curve curve(edge);
  const bool is_closed = TopExp::FirstVertex(edge).IsSame(TopExp::LastVertex(edge));
  const double far = std::lerp(curve.FirstParameter(), curve.LastParameter(), is_closed ? 0.5 : 1);
  return curve.Value(curve.FirstParameter()).Distance(curve.Value(far)) >= shortest;
}

// A reader splits a face whose loops touch, so only a seam may come to a vertex a second time.
bool HasClearEdges(const TopoDS_Face& face, double shortest) {
  TopTools_MapOfShape starts;
  return AllEdges(face, [&](const TopoDS_Edge& edge) {
    if (BRep_Tool::Degenerated(edge)) return true;
    return edge.Orientation() <= TopAbs_REVERSED && IsLongerThan(shortest, edge) &&
           LiesOnItsNeighbours(edge, face) &&
           (BRep_Tool::IsClosed(edge, face) || starts.Add(TopExp::FirstVertex(edge, true)));
  });
}

// The file gives a line or a spline as it is, but must change the parameters of any other pcurve.
bool HasExactPcurves(const TopoDS_Face& face) {
  return AllEdges(face, [&](const TopoDS_Edge& edge) {
    const GeomAbs_CurveType kind = BRepAdaptor_Curve2d(edge, face).GetType();
    return !BRep_Tool::Degenerated(edge) &&
           (kind == GeomAbs_Line || kind == GeomAbs_BezierCurve || kind == GeomAbs_BSplineCurve);
  });
}

// Returns 0 for a face with no seam, 1 for one like a tube, and 2 for one like a whole torus.
int WaysRound(const TopoDS_Face& face) {
  std::array<bool, 2> is_closed{};
  for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
    if (!BRep_Tool::IsClosed(TopoDS::Edge(edge), face)) continue;
    const BRepAdaptor_Curve2d one(TopoDS::Edge(edge), face);
    const BRepAdaptor_Curve2d other(TopoDS::Edge(edge.Reversed()), face);
    const gp_Vec2d period(one.Value(one.FirstParameter()), other.Value(one.FirstParameter()));
    is_closed[std::abs(period.X()) > std::abs(period.Y()) ? 0 : 1] = true;
  }
  return static_cast<int>(std::ranges::count(is_closed, true));
}

// STEP has no periodic splines, so a face must not run past the ends of its surface's parameters.
bool IsWithinOnePeriod(const BRepAdaptor_Surface& face) {
  const BRepAdaptor_Surface whole(face.Face(), /*R=*/false);
  return std::min({face.FirstUParameter() - whole.FirstUParameter(),
                   whole.LastUParameter() - face.LastUParameter(),
                   face.FirstVParameter() - whole.FirstVParameter(),
                   whole.LastVParameter() - face.LastVParameter()}) > -kSameParameter;
}

// A reader may take the wrong side of a loop near a pole, or on a face that goes far round a sphere
// or a torus. It may also take the wrong side of an offset surface.
bool HasOneInside(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face);
  const double low = surface.FirstVParameter();
  const double high = surface.LastVParameter();
  switch (surface.GetType()) {
    case GeomAbs_Cylinder:
      return true;
    case GeomAbs_Cone: {
      const gp_Cone cone = surface.Cone();
      const double slope = std::sin(cone.SemiAngle());
      return cone.RefRadius() + std::min(low * slope, high * slope) > kShortestEdgeMm;
    }
    case GeomAbs_Sphere:
      return surface.LastUParameter() - surface.FirstUParameter() <= Radians(181) &&
             std::max(-low, high) < std::numbers::pi / 2 - kPolarCap;
    case GeomAbs_Torus:
      return high - low <= Radians(181) && (face.NbChildren() == 1 || WaysRound(face) == 0);
    case GeomAbs_OffsetSurface:
      return false;
    default:
      return IsWithinOnePeriod(surface) && WaysRound(face) < 2;
  }
}

// Between two poles, the same two meridians bound either part of a sphere.
bool IsLune(const TopoDS_Face& face) {
  const auto is_pole = [](const TopoDS_Shape& edge) {
    return BRep_Tool::Degenerated(TopoDS::Edge(edge));
  };
  return std::ranges::count_if(PartsOf(face, TopAbs_EDGE), is_pole) > 1 && WaysRound(face) == 0;
}

}  // namespace

bool NeedsPcurves(const TopoDS_Face& face) {
  return KindOf(face) != GeomAbs_Plane && !IsPlain(face) && !IsRoundPatch(face);
}

bool IsExactInStep(const TopoDS_Shape& solids) {
  const double tolerance = BRep_Tool::MaxTolerance(solids, TopAbs_VERTEX);
  const double shortest = std::max(kShortestEdgeMm, kTolerancesInEdge * tolerance);
  return std::ranges::all_of(FacesOf(solids), [&](const TopoDS_Face& face) {
    const bool is_plain = IsPlain(face);
    if (is_plain && tolerance <= kSameMm) return true;
    if (!HasClearEdges(face, shortest)) return false;
    if (is_plain || KindOf(face) == GeomAbs_Plane) return true;
    return IsRoundPatch(face) ? !IsLune(face) : HasExactPcurves(face) && HasOneInside(face);
  });
}

}  // namespace mechc::worker
