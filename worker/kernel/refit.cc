#include "worker/kernel/refit.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRep_Builder.hxx>
#include <BRep_TVertex.hxx>
#include <BRep_Tool.hxx>
#include <Geom2dAPI_Interpolate.hxx>
#include <Geom2d_BSplineCurve.hxx>
#include <GeomAPI_Interpolate.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_Surface.hxx>
#include <ShapeFix_ShapeTolerance.hxx>
#include <TopoDS_Vertex.hxx>
#include <gp_Mat.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// An edge strays if it lies further than this from one of its faces.
constexpr double kStrayMm = 1e-5;

// Faces that meet at a smaller angle are tangent, so they do not fix where their edge lies.
constexpr double kLeastAngle = 1e-3;

constexpr int kMostSteps = 30;
constexpr double kSettledMm = 1e-9;

// Finds the point that is nearest to some planes, by least squares.
class LeastSquaresPoint {
 public:
  explicit LeastSquaresPoint(const gp_Pnt& start) : start_(start.XYZ()) {
    // A slight pull toward the start decides any direction that the planes leave free.
    constexpr double kPull = 1e-11;
    matrix_.SetDiagonal(kPull, kPull, kPull);
  }

  void AddPlane(const gp_Ax1& plane) {
    const gp_XYZ normal = plane.Direction().XYZ();
    matrix_ += gp_Mat(normal * normal.X(), normal * normal.Y(), normal * normal.Z());
    pull_ += normal * normal.Dot(plane.Location().XYZ() - start_);
  }

  void AddLine(const gp_Ax1& line) {
    const gp_Ax2 frame(line.Location(), line.Direction());
    AddPlane({line.Location(), frame.XDirection()});
    AddPlane({line.Location(), frame.YDirection()});
  }

  gp_Pnt Point() const { return start_ + pull_.Multiplied(matrix_.Inverted()); }

 private:
  gp_XYZ start_;
  gp_Mat matrix_;
  gp_XYZ pull_;
};

// Follows a moving point over a face's surface, beyond the face's edges too.
struct SurfaceFoot {
  SurfaceFoot(const TopoDS_Edge& edge, const TopoDS_Face& face, double place)
      : surface(BRep_Tool::Surface(face)), at(BRepAdaptor_Curve2d(edge, face).Value(place)) {}

  // Takes one Newton step toward the point. Returns the tangent plane from before the step.
  gp_Ax1 Follow(const gp_Pnt& point) {
    gp_Pnt foot;
    gp_Vec along_u;
    gp_Vec along_v;
    surface->D1(at.X(), at.Y(), foot, along_u, along_v);
    const gp_Vec normal = along_u.Crossed(along_v);
    const gp_Vec way = gp_Vec(foot, point) / normal.SquareMagnitude();
    const gp_Ax1 plane(foot, normal);
    at.Translate({way.Crossed(along_v).Dot(normal), along_u.Crossed(way).Dot(normal)});
    return plane;
  }

  Handle(Geom_Surface) surface;
  gp_Pnt2d at;
};

// This is one end of an edge. It follows a moving point along the edge's curve, beyond the end too.
struct EdgeEnd {
  // Takes one Newton step toward the point. Returns the tangent line from before the step.
  gp_Ax1 Follow(const gp_Pnt& point) {
    gp_Pnt foot;
    gp_Vec tangent;
    BRepAdaptor_Curve(edge).D1(place, foot, tangent);
    const gp_Ax1 line(foot, tangent);
    place += gp_Vec(foot, point).Dot(tangent) / tangent.SquareMagnitude();
    return line;
  }

  TopoDS_Edge edge;
  bool is_last;
  double place;
};

// Repeats `step`, which gives a better point, until the point stops moving. Throws Unsound.
template <typename Step>
gp_Pnt Converged(gp_Pnt point, const Step& step) {
  for (int i = 0; i < kMostSteps; ++i) {
    const gp_Pnt last = std::exchange(point, step(point));
    if (i > 2 && last.Distance(point) < kSettledMm) return point;
  }
  throw Unsound("its faces do not meet");
}

using Sides = std::array<TopoDS_Face, 2>;

// Returns whether the faces are tangent at the middle of their edge.
bool AreTangent(const TopoDS_Edge& edge, const Sides& sides) {
  const BRepAdaptor_Curve curve(edge);
  const double middle = (curve.FirstParameter() + curve.LastParameter()) / 2;
  const auto plane = [&](const TopoDS_Face& side) {
    return SurfaceFoot(edge, side, middle).Follow(curve.Value(middle));
  };
  return plane(sides[0]).IsParallel(plane(sides[1]), kLeastAngle);
}

// A sample is a point of an edge, with its parameters on each of the edge's faces.
struct Sample {
  gp_Pnt point;
  std::array<gp_Pnt2d, 2> on_sides;
};

// Returns where the sides cross in the edge's normal plane at `place`. Between tangent sides the
// point stays on the edge's curve. The curve is first shifted to end at the edge's vertices.
Sample SampleAt(const TopoDS_Edge& edge, const Sides& sides, bool are_tangent, double place) {
  const BRepAdaptor_Curve old(edge);
  const double first = old.FirstParameter();
  const double last = old.LastParameter();
  const gp_Vec first_move(old.Value(first), BRep_Tool::Pnt(TopExp::FirstVertex(edge)));
  const gp_Vec last_move(old.Value(last), BRep_Tool::Pnt(TopExp::LastVertex(edge)));
  const double share = (place - first) / (last - first);
  const gp_Pnt start = old.Value(place).Translated(first_move * (1 - share) + last_move * share);

  std::array feet{SurfaceFoot(edge, sides[0], place), SurfaceFoot(edge, sides[1], place)};
  const gp_Pnt crossing = Converged(start, [&](const gp_Pnt& point) {
    LeastSquaresPoint nearest(point);
    nearest.AddPlane({start, old.DN(place, 1)});
    for (SurfaceFoot& foot : feet) nearest.AddPlane(foot.Follow(point));
    return are_tangent || place == first || place == last ? start : nearest.Point();
  });
  return {crossing, {feet[0].at, feet[1].at}};
}

// These splines pass through an edge's samples: its 3D curve, and its pcurve on each face.
struct Splines {
  explicit Splines(const std::map<double, Sample>& samples) {
    const int count = static_cast<int>(samples.size());
    const Handle(TColStd_HArray1OfReal) places = new TColStd_HArray1OfReal(1, count);
    const Handle(TColgp_HArray1OfPnt) points = new TColgp_HArray1OfPnt(1, count);
    std::array<Handle(TColgp_HArray1OfPnt2d), 2> on_sides;
    for (auto& on_side : on_sides) on_side = new TColgp_HArray1OfPnt2d(1, count);
    for (int i = 1; const auto& [place, sample] : samples) {
      places->SetValue(i, place);
      points->SetValue(i, sample.point);
      for (const int side : {0, 1}) on_sides[side]->SetValue(i, sample.on_sides[side]);
      ++i;
    }
    GeomAPI_Interpolate spline(points, places, /*PeriodicFlag=*/false, kSettledMm);
    spline.Perform();
    curve = spline.Curve();
    for (const int side : {0, 1}) {
      Geom2dAPI_Interpolate flat(on_sides[side], places, /*PeriodicFlag=*/false, kSettledMm);
      flat.Perform();
      pcurves[side] = flat.Curve();
    }
  }

  // Returns how far the curve lies from the sides, between two parameters.
  double GapWithin(const Sides& sides, double from, double to) const {
    double most = 0;
    for (const int side : {0, 1}) {
      const Handle(Geom_Surface) surface = BRep_Tool::Surface(sides[side]);
      for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const double place = std::lerp(from, to, share);
        const gp_Pnt2d at = pcurves[side]->Value(place);
        most = std::max(most, surface->Value(at.X(), at.Y()).Distance(curve->Value(place)));
      }
    }
    return most;
  }

  Handle(Geom_Curve) curve;
  std::array<Handle(Geom2d_Curve), 2> pcurves;
  double gap = 0;
};

// Halves each span until the splines lie on the sides. An offset surface changes speed abruptly at
// its knots, so even spans would not do.
Splines Fitted(const TopoDS_Edge& edge, const Sides& sides) {
  constexpr int kMostHalvings = 16;
  constexpr size_t kMostSamples = 300;
  const bool are_tangent = AreTangent(edge, sides);
  const BRepAdaptor_Curve old(edge);
  std::vector<double> places{old.FirstParameter(), old.LastParameter()};
  if (TopExp::FirstVertex(edge).IsSame(TopExp::LastVertex(edge)))
    places.push_back(std::midpoint(places[0], places[1]));
  std::map<double, Sample> samples;
  for (int halvings = 0;; ++halvings) {
    for (const double place : std::exchange(places, {}))
      samples.emplace(place, SampleAt(edge, sides, are_tangent, place));
    Splines splines(samples);
    for (auto to = samples.begin(), from = to++; to != samples.end(); from = to++) {
      const double gap = splines.GapWithin(sides, from->first, to->first);
      splines.gap = std::max(splines.gap, gap);
      // No halving closes a gap that the samples themselves have.
      const double least = std::max(splines.GapWithin(sides, from->first, from->first),
                                    splines.GapWithin(sides, to->first, to->first));
      if (gap > kSameMm + 2 * least) places.push_back(std::midpoint(from->first, to->first));
    }
    if (places.empty() || halvings == kMostHalvings || samples.size() > kMostSamples)
      return splines;
  }
}

// Returns how far the edge's curve lies from the faces, at equal parameters.
double GapOf(const TopoDS_Edge& edge, const Sides& sides) {
  constexpr int kSpans = 23;
  const BRepAdaptor_Curve curve(edge);
  double gap = 0;
  for (const TopoDS_Face& side : sides) {
    const BRepAdaptor_Curve boundary(edge, side);
    for (int i = 0; i <= kSpans; ++i) {
      const double place =
          std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / kSpans);
      gap = std::max(gap, boundary.Value(place).Distance(curve.Value(place)));
    }
  }
  return gap;
}

class Refitter {
 public:
  explicit Refitter(const TopoDS_Shape& shape) : faces_at_edge_(FacesAround(shape, TopAbs_EDGE)) {
    TopExp::MapShapesAndUniqueAncestors(shape, TopAbs_VERTEX, TopAbs_EDGE, edges_at_vertex_);
    for (const TopoDS_Shape& part : PartsOf(shape, TopAbs_EDGE)) {
      if (UnlessUnsound([&] { return Strays(TopoDS::Edge(part)); }).value_or(false))
        strays_.Add(part.Oriented(TopAbs_FORWARD));
    }
  }

  bool Run() const {
    Shapes strays;
    for (int i = 1; i <= strays_.Extent(); ++i) strays.push_back(strays_(i));
    const Shapes vertices = PartsOf(Together(strays), TopAbs_VERTEX);
    for (const TopoDS_Shape& vertex : vertices)
      UnlessUnsound([&] { return Move(TopoDS::Vertex(vertex)); });
    bool has_fitted = false;
    for (const TopoDS_Shape& edge : strays) has_fitted |= Refit(TopoDS::Edge(edge));
    for (const TopoDS_Shape& vertex : vertices) FitTolerance(TopoDS::Vertex(vertex));
    return has_fitted;
  }

 private:
  Sides SidesOf(const TopoDS_Edge& edge) const {
    const TopTools_ListOfShape& faces = faces_at_edge_.FindFromKey(edge);
    return {TopoDS::Face(faces.First()), TopoDS::Face(faces.Last())};
  }

  bool Strays(const TopoDS_Edge& edge) const {
    if (BRep_Tool::Degenerated(edge) || BRep_Tool::Tolerance(edge) <= kStrayMm) return false;
    const Sides sides = SidesOf(edge);
    return !sides[0].IsSame(sides[1]) && GapOf(edge, sides) > kStrayMm;
  }

  std::vector<EdgeEnd> EndsAt(const TopoDS_Vertex& vertex) const {
    std::vector<EdgeEnd> ends;
    for (const TopoDS_Shape& part : edges_at_vertex_.FindFromKey(vertex)) {
      const TopoDS_Edge& edge = TopoDS::Edge(part);
      double first = 0;
      double last = 0;
      BRep_Tool::Range(edge, first, last);
      if (vertex.IsSame(TopExp::FirstVertex(edge))) ends.push_back({edge, false, first});
      if (vertex.IsSame(TopExp::LastVertex(edge))) ends.push_back({edge, true, last});
    }
    return ends;
  }

  // Moves the vertex to where its faces and its sound edges meet, and ends those edges there.
  bool Move(const TopoDS_Vertex& vertex) const {
    std::vector<EdgeEnd> ends = EndsAt(vertex);
    std::vector<SurfaceFoot> feet;
    for (const EdgeEnd& end : ends) {
      if (BRep_Tool::Degenerated(end.edge)) return false;
      for (const TopoDS_Face& side : SidesOf(end.edge))
        feet.emplace_back(end.edge, side, end.place);
    }
    // Tangent faces do not fix where the vertex lies, so their edge counts even if it strays.
    std::erase_if(ends, [&](const EdgeEnd& end) {
      return strays_.Contains(end.edge) && !AreTangent(end.edge, SidesOf(end.edge));
    });
    const gp_Pnt corner = Converged(BRep_Tool::Pnt(vertex), [&](const gp_Pnt& point) {
      LeastSquaresPoint nearest(point);
      for (SurfaceFoot& foot : feet) nearest.AddPlane(foot.Follow(point));
      for (EdgeEnd& end : ends) nearest.AddLine(end.Follow(point));
      return nearest.Point();
    });
    if (corner.Distance(BRep_Tool::Pnt(vertex)) > 3 * BRep_Tool::Tolerance(vertex)) return false;

    const BRep_Builder builder;
    builder.UpdateVertex(vertex, corner, 0);
    Handle(BRep_TVertex)::DownCast(vertex.TShape())->ChangePoints().Clear();
    for (const EdgeEnd& end : ends) {
      const BRepAdaptor_Curve curve(end.edge);
      builder.Range(end.edge, end.is_last ? curve.FirstParameter() : end.place,
                    end.is_last ? end.place : curve.LastParameter());
    }
    return true;
  }

  bool Refit(const TopoDS_Edge& edge) const {
    const Sides sides = SidesOf(edge);
    const std::optional<Splines> fit = UnlessUnsound([&] { return Fitted(edge, sides); });
    if (!fit || fit->gap > GapOf(edge, sides) / 2) return false;
    const BRep_Builder builder;
    builder.UpdateEdge(edge, fit->curve, 0);
    for (const int side : {0, 1}) builder.UpdateEdge(edge, fit->pcurves[side], sides[side], 0);
    builder.Range(edge, fit->curve->FirstParameter(), fit->curve->LastParameter());
    ShapeFix_ShapeTolerance().SetTolerance(edge, std::max(2 * fit->gap, kSameMm), TopAbs_EDGE);
    return true;
  }

  // Gives the vertex the least tolerance that covers the ends of its edges.
  void FitTolerance(const TopoDS_Vertex& vertex) const {
    const gp_Pnt corner = BRep_Tool::Pnt(vertex);
    double tolerance = 0;
    for (const EdgeEnd& end : EndsAt(vertex)) {
      if (BRep_Tool::Degenerated(end.edge)) return;
      const double miss = BRepAdaptor_Curve(end.edge).Value(end.place).Distance(corner);
      tolerance = std::max(tolerance, miss + BRep_Tool::Tolerance(end.edge));
    }
    ShapeFix_ShapeTolerance().SetTolerance(vertex, tolerance, TopAbs_VERTEX);
  }

  Ancestors faces_at_edge_;
  Ancestors edges_at_vertex_;
  TopTools_IndexedMapOfShape strays_;
};

}  // namespace

bool RefitStrayEdges(const TopoDS_Shape& shape) { return Refitter(shape).Run(); }

}  // namespace mechc::worker
