#include "worker/kernel/tiles.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <IntTools_FClass2d.hxx>
#include <NCollection_Array2.hxx>
#include <TopExp_Explorer.hxx>

namespace mechc::worker {
namespace {

// A range of parameters, in equal steps. No step is longer than half the mean span of a spline.
struct Steps {
  Steps(double from, double to, int spans)
      : first(from), last(to), count(std::max(16, 2 * spans)) {}

  double At(double step) const { return std::lerp(first, last, step / count); }

  int Holding(double parameter, double shift) const {
    const double step = (parameter - first) / (last - first) * count + shift;
    return static_cast<int>(std::clamp(step, 0.0, count - 1.0));
  }

  double first;
  double last;
  int count;
};

// A short piece of a smooth curve strays from its chord by less than twice as much as its middle.
double AddArc(const gp_Pnt& start, const gp_Pnt& middle, const gp_Pnt& end, Bnd_Box& box) {
  box.Add(start);
  box.Add(middle);
  box.Add(end);
  return middle.Distance((start.XYZ() + end.XYZ()) / 2);
}

std::vector<Bnd_Box> TilesOfEdge(const TopoDS_Edge& edge, double margin) {
  const BRepAdaptor_Curve curve(edge);
  const Steps steps(curve.FirstParameter(), curve.LastParameter(), curve.NbIntervals(GeomAbs_CN));
  std::vector<Bnd_Box> tiles(steps.count);
  for (int i = 0; i < steps.count; ++i) {
    const auto at = [&](double share) { return curve.Value(steps.At(i + share)); };
    tiles[i].Enlarge(margin + AddArc(at(0), at(0.5), at(1), tiles[i]));
  }
  return tiles;
}

// Marks the cells of the grid that the face's edges pass through or near.
NCollection_Array2<bool> CellsOnEdges(const TopoDS_Face& face, const Steps& u, const Steps& v) {
  constexpr double kNearShare = 0.25;
  NCollection_Array2<bool> cells(0, u.count - 1, 0, v.count - 1);
  cells.Init(false);
  for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next()) {
    const BRepAdaptor_Curve2d curve(TopoDS::Edge(edge.Current()), face);
    const Steps steps(curve.FirstParameter(), curve.LastParameter(),
                      std::max({u.count, v.count, curve.NbIntervals(GeomAbs_CN)}));
    gp_Pnt2d from = curve.Value(steps.first);
    for (int step = 1; step <= steps.count; ++step) {
      const gp_Pnt2d to = curve.Value(steps.At(step));
      const int last_row = u.Holding(std::max(from.X(), to.X()), kNearShare);
      const int last_column = v.Holding(std::max(from.Y(), to.Y()), kNearShare);
      for (int i = u.Holding(std::min(from.X(), to.X()), -kNearShare); i <= last_row; ++i) {
        for (int j = v.Holding(std::min(from.Y(), to.Y()), -kNearShare); j <= last_column; ++j)
          cells(i, j) = true;
      }
      from = to;
    }
  }
  return cells;
}

Bnd_Box TileAt(const BRepAdaptor_Surface& surface, const Steps& u, const Steps& v, int i, int j,
               double margin) {
  const auto at = [&](double across, double up) {
    return surface.Value(u.At(i + across), v.At(j + up));
  };
  const std::array corners{at(0, 0), at(1, 0), at(0, 1), at(1, 1)};
  const gp_Pnt middle = at(0.5, 0.5);
  Bnd_Box tile;
  for (const gp_Pnt& corner : corners) tile.Add(corner);
  tile.Enlarge(margin + AddArc(at(0, 0.5), middle, at(1, 0.5), tile) +
               AddArc(at(0.5, 0), middle, at(0.5, 1), tile));
  return tile;
}

std::vector<Bnd_Box> TilesOfFace(const TopoDS_Face& face, double margin) {
  const BRepAdaptor_Surface surface(face);
  const Steps u(surface.FirstUParameter(), surface.LastUParameter(),
                surface.NbUIntervals(GeomAbs_CN));
  const Steps v(surface.FirstVParameter(), surface.LastVParameter(),
                surface.NbVIntervals(GeomAbs_CN));
  const NCollection_Array2<bool> is_on_edge = CellsOnEdges(face, u, v);
  const IntTools_FClass2d inside(face, Precision::PConfusion());
  std::vector<Bnd_Box> tiles;
  for (int i = 0; i < u.count; ++i) {
    bool is_within = false;
    for (int j = 0; j < v.count; ++j) {
      // A row enters or leaves the face only at an edge.
      if (!is_on_edge(i, j) && (j == 0 || is_on_edge(i, j - 1)))
        is_within = inside.Perform({u.At(i + 0.5), v.At(j + 0.5)}) != TopAbs_OUT;
      if (is_within || is_on_edge(i, j)) tiles.push_back(TileAt(surface, u, v, i, j, margin));
    }
  }
  return tiles;
}

}  // namespace

std::vector<Bnd_Box> TilesOf(const TopoDS_Shape& edge_or_face, double margin) {
  return edge_or_face.ShapeType() == TopAbs_EDGE
             ? TilesOfEdge(TopoDS::Edge(edge_or_face), margin)
             : TilesOfFace(TopoDS::Face(edge_or_face.Oriented(TopAbs_FORWARD)), margin);
}

}  // namespace mechc::worker
