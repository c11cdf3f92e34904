#include "worker/io/analytic_mesher.h"

#include <algorithm>
#include <functional>
#include <map>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ElSLib.hxx>
#include <Poly_PolygonOnTriangulation.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Vertex.hxx>

#include "core/geometry/effort.h"
#include "core/geometry/triangulation.h"
#include "worker/io/notices.h"
#include "worker/kernel/analytic_face.h"

namespace mechc::worker {
namespace {

int ChordsAlong(double radius, double sweep, ChordLimits limits) {
  constexpr double kNoise = 1e-9;  // Equal arcs get equal counts, however they were rounded.
  const double widest = 2 * std::acos(std::max(0.0, 1 - limits.error_mm / radius));
  return std::max(1,
                  static_cast<int>(std::ceil(sweep / std::min(widest, limits.radians) - kNoise)));
}

class AnalyticPatch {
 public:
  AnalyticPatch(const TopoDS_Face& face, ChordLimits limits)
      : face_(TopoDS::Face(face.Oriented(TopAbs_FORWARD))),
        surface_(face_, /*R=*/false),
        limits_(limits) {
    const std::optional<AnalyticFace> analytic = AnalyticFace::Of(face);
    if (!analytic) throw Unsound("it cannot mesh one of its faces");
    bounds_ = analytic->bounds();
    if (IsFlat()) plane_ = surface_.Plane();
    for (TopExp_Explorer edges(face_, TopAbs_EDGE); edges.More(); edges.Next())
      AddEdge(TopoDS::Edge(edges.Current()));
  }

  void Store() && {
    const std::vector<Triangle> triangles = Triangulated();
    const Handle(Poly_Triangulation) patch =
        new Poly_Triangulation(static_cast<int>(nodes_.size()), static_cast<int>(triangles.size()),
                               /*theHasUVNodes=*/true);
    const gp_Trsf to_local = face_.Location().Inverted();
    for (int i = 0; const auto& [place, point] : nodes_) {
      patch->SetNode(++i, point.Transformed(to_local));
      patch->SetUVNode(i, {place.x, place.y});
    }
    for (int i = 0; const auto [a, b, c] : triangles)
      patch->SetTriangle(++i, {Numbered(a), Numbered(b), Numbered(c)});
    const BRep_Builder builder;
    builder.UpdateFace(face_, patch);
    for (const auto& [edge, polygon] : polygons_)
      builder.UpdateEdge(edge, polygon, patch, face_.Location());
  }

 private:
  struct Node {
    Point place;  // This is in the surface's parameters.
    gp_Pnt point;
  };

  static int Numbered(uint32_t node) { return static_cast<int>(node) + 1; }

  bool IsFlat() const { return surface_.GetType() == GeomAbs_Plane; }

  uint32_t Add(const Node& node) {
    nodes_.push_back(node);
    return static_cast<uint32_t>(nodes_.size() - 1);
  }

  // A vertex on a seam or at a pole has more than one place, which lie on the sides of the bounds.
  uint32_t CornerAt(const TopoDS_Vertex& vertex, const Node& node) {
    const bool is_last_u = !IsFlat() && node.place.x > bounds_.max.x - kSameMm;
    const bool is_last_v = !IsFlat() && node.place.y > bounds_.max.y - kSameMm;
    const auto [entry, is_new] =
        corners_.try_emplace({vertices_.Add(vertex), is_last_u, is_last_v});
    if (is_new) entry->second = Add(node);
    return entry->second;
  }

  // Both faces along an edge work out the very same points for it.
  void AddEdge(const TopoDS_Edge& edge) {
    std::array<TopoDS_Vertex, 2> ends;
    TopExp::Vertices(edge, ends[0], ends[1]);
    const BRepAdaptor_Curve curve(edge);
    const BRepAdaptor_Curve2d pcurve =
        IsFlat() ? BRepAdaptor_Curve2d() : BRepAdaptor_Curve2d(edge, face_);
    const int count = ChordsOf(curve);
    TColStd_Array1OfInteger numbers(1, count + 1);
    uint32_t before = 0;
    for (int i = 0; i <= count; ++i) {
      const double at = std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / count);
      const TopoDS_Vertex& end = ends.at(i / count);
      const bool is_end = i % count == 0;
      Node node{{}, is_end || BRep_Tool::Degenerated(edge) ? BRep_Tool::Pnt(end) : curve.Value(at)};
      if (IsFlat()) {
        ElSLib::Parameters(plane_, node.point, node.place.x, node.place.y);
      } else {
        pcurve.Value(at).Coord(node.place.x, node.place.y);
      }
      const uint32_t next = is_end ? CornerAt(end, node) : Add(node);
      if (i > 0) {
        constraints_.push_back(edge.Orientation() == TopAbs_REVERSED ? Constraint{next, before}
                                                                     : Constraint{before, next});
      }
      numbers(i + 1) = Numbered(before = next);
    }
    polygons_.emplace_back(edge, new Poly_PolygonOnTriangulation(numbers));
  }

  int ChordsOf(const BRepAdaptor_Curve& curve) const {
    const double range = curve.LastParameter() - curve.FirstParameter();
    // A pole or a tip is a line in the parameters, and is divided as the smallest circle would be.
    if (BRep_Tool::Degenerated(curve.Edge())) return ChordsAlong(kSameMm, range, limits_);
    if (curve.GetType() == GeomAbs_Line) return 1;
    if (curve.GetType() == GeomAbs_Circle)
      return ChordsAlong(curve.Circle().Radius(), range, limits_);
    throw Unsound("it cannot mesh one of its edges");
  }

  // Returns how many cells a round face needs along u and along v.
  std::array<int, 2> Cells() const {
    const auto [width, height] = bounds_.Size();
    if (surface_.GetType() <= GeomAbs_Cone) {
      const auto radius_at = [this](double v) { return surface_.DN(0, v, 1, 0).Magnitude(); };
      const double widest = std::max(radius_at(bounds_.min.y), radius_at(bounds_.max.y));
      return {ChordsAlong(widest, width, limits_), 1};
    }
    const bool is_ball = surface_.GetType() == GeomAbs_Sphere;
    const double tube = is_ball ? surface_.Sphere().Radius() : surface_.Torus().MinorRadius();
    const double widest = is_ball ? tube : tube + surface_.Torus().MajorRadius();
    return {ChordsAlong(widest, width, limits_), ChordsAlong(tube, height, limits_)};
  }

  // A round face is triangulated where its cells are square, which keeps each triangle to one cell.
  std::vector<Triangle> Triangulated() {
    std::vector<Point> ends = Mapped(nodes_, std::mem_fn(&Node::place));
    std::vector<Point> inner;
    if (!IsFlat()) {
      const auto [columns, rows] = Cells();
      const Point cell{bounds_.Size().x / columns, bounds_.Size().y / rows};
      for (Point& end : ends)
        end = {(end.x - bounds_.min.x) / cell.x, (end.y - bounds_.min.y) / cell.y};
      for (int row = 1; row < rows; ++row) {
        for (int column = 1; column < columns; ++column) {
          const Point place = bounds_.min + Point{column * cell.x, row * cell.y};
          inner.push_back({1.0 * column, 1.0 * row});
          Add({place, surface_.Value(place.x, place.y)});
        }
      }
    }
    try {
      return Triangulate(ends, constraints_, inner);
    } catch (const TooIntricate&) {
      throw Unsound("the chords of one of its faces cross");
    }
  }

  TopoDS_Face face_;
  BRepAdaptor_Surface surface_;
  ChordLimits limits_;
  Box bounds_;
  gp_Pln plane_;
  std::vector<Node> nodes_;
  std::vector<Constraint> constraints_;
  TopTools_IndexedMapOfShape vertices_;
  std::map<std::tuple<int, bool, bool>, uint32_t> corners_;
  std::vector<std::pair<TopoDS_Edge, Handle(Poly_PolygonOnTriangulation)>> polygons_;
};

}  // namespace

void MeshAnalyticFaces(const TopoDS_Shape& solids, ChordLimits limits) {
  for (const TopoDS_Face& face : FacesOf(solids)) AnalyticPatch(face, limits).Store();
}

}  // namespace mechc::worker
