#include "worker/kernel/extent.h"

#include <algorithm>
#include <array>
#include <functional>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepClass_FaceClassifier.hxx>
#include <BRep_Tool.hxx>
#include <ElCLib.hxx>
#include <TopoDS_Iterator.hxx>
#include <gp_Ax3.hxx>

#include "worker/kernel/fixed_rules.h"
#include "worker/kernel/shapes.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

constexpr double kNoiseMm = 1e-12;          // Heights that differ by less are equal.
constexpr double kLeastWideningMm = 1e-10;  // A smaller gain is not worth a search.
constexpr double kSmallestStep = 1e-6;      // This is a share of a cell of the grid.

// A patch is a face or an edge, parameterized over the unit square. An edge ignores y.
struct Patch {
  std::function<gp_Pnt(Point)> at;
  std::function<bool(Point)> holds;
  int columns;
  int rows;
};

// Climbs from a point of the grid to a local maximum along `up`, in ever smaller steps.
Point LocalMaximum(const Patch& patch, const gp_XYZ& up, Point place) {
  constexpr int kMostMoves = 300;
  double height = patch.at(place).XYZ().Dot(up);
  double step = 0.5;
  for (int move = 0; move < kMostMoves && step > kSmallestStep; ++move) {
    const Point from = place;
    for (int way = 0; way < 8; way += patch.rows == 0 ? 4 : 1) {
      const Point toward = Direction(45.0 * way) * step;
      const Point next{std::clamp(from.x + toward.x / patch.columns, 0.0, 1.0),
                       std::clamp(from.y + toward.y / std::max(patch.rows, 1), 0.0, 1.0)};
      const double next_height = patch.at(next).XYZ().Dot(up);
      if (next_height <= height + kNoiseMm) continue;
      place = next;
      height = next_height;
    }
    if (place == from) step /= 2;
  }
  return place;
}

// If the grid peaks at this point, returns an upper bound on the true maximum near it. A smooth
// maximum is less far above the peak than the peak's neighbours are below it.
std::optional<double> Ceiling(const std::vector<gp_XYZ>& grid, int width, int point,
                              const gp_XYZ& up) {
  const int left = point % width == 0 ? point : point - 1;
  const int right = (point + 1) % width == 0 ? point : point + 1;
  double most_drop = 0;
  for (const int beside : {left, right, point - width, point + width}) {
    if (beside < 0 || beside >= std::ssize(grid)) continue;
    const double drop = (grid[point] - grid[beside]).Dot(up);
    if (drop < -kNoiseMm) return std::nullopt;
    most_drop = std::max(most_drop, drop);
  }
  return grid[point].Dot(up) + 2 * most_drop;
}

// Returns how far the box reaches in a direction along one of the axes.
double ReachToward(const gp_XYZ& up, const Bnd_Box& box) {
  return std::max(box.CornerMin().XYZ().Dot(up), box.CornerMax().XYZ().Dot(up));
}

std::array<gp_XYZ, 6> AxisDirections() {
  return {{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
}

// Adds each of the patch's extreme points along the axes that would widen the box.
void AddExtremes(const Patch& patch, Bnd_Box& box) {
  const int width = patch.columns + 1;
  const auto place_of = [&](int index) {
    const auto [row, column] = std::div(index, width);
    return Point{1.0 * column / patch.columns, 1.0 * row / std::max(patch.rows, 1)};
  };
  std::vector<gp_XYZ> grid(static_cast<size_t>(width) * (patch.rows + 1));
  for (int i = 0; i < std::ssize(grid); ++i) grid[i] = patch.at(place_of(i)).XYZ();

  for (const gp_XYZ& up : AxisDirections()) {
    double reach = ReachToward(up, box);
    for (int i = 0; i < std::ssize(grid); ++i) {
      if (Ceiling(grid, width, i, up).value_or(reach) <= reach + kLeastWideningMm) continue;
      const Point maximum = LocalMaximum(patch, up, place_of(i));
      if (patch.at(maximum).XYZ().Dot(up) <= reach || !patch.holds(maximum)) continue;
      box.Add(patch.at(maximum));
      reach = ReachToward(up, box);
    }
  }
}

int Divisions(int spans) { return std::clamp(4 * spans, 24, 96); }

void AddArc(const BRepAdaptor_Curve& arc, Bnd_Box& box) {
  const gp_Circ circle = arc.Circle();
  const gp_Ax2& axes = circle.Position();
  const double first = arc.FirstParameter();
  for (const gp_XYZ& up : AxisDirections()) {
    const Point toward{up.Dot(axes.XDirection().XYZ()), up.Dot(axes.YDirection().XYZ())};
    const double height = axes.Location().XYZ().Dot(up) + circle.Radius() * Length(toward);
    if (height <= ReachToward(up, box)) continue;
    const double angle = std::atan2(toward.y, toward.x);
    if (ElCLib::InPeriod(angle, first, first + kWholeTurn) <= arc.LastParameter())
      box.Add(ElCLib::Value(angle, circle));
  }
}

bool IsOnFace(const TopoDS_Face& face, const gp_Pnt2d& place) {
  return BRepClass_FaceClassifier(face, place, Precision::PConfusion()).State() != TopAbs_OUT;
}

// Inside a sphere or a torus, an extreme point is one whose normal lies along an axis.
void AddBulges(const TopoDS_Face& face, const BRepAdaptor_Surface& surface, Bnd_Box& box) {
  const gp_Ax3 axes = surface.GetType() == GeomAbs_Sphere ? surface.Sphere().Position()
                                                          : surface.Torus().Position();
  const Point first{surface.FirstUParameter(), surface.FirstVParameter()};
  for (const gp_XYZ& up : AxisDirections()) {
    const Point across{up.Dot(axes.XDirection().XYZ()), up.Dot(axes.YDirection().XYZ())};
    for (const double side : {1, -1}) {
      const double u = std::atan2(across.y * side, across.x * side);
      const double v = std::atan2(up.Dot(axes.Direction().XYZ()), Length(across) * side);
      const gp_Pnt2d place(ElCLib::InPeriod(u, first.x, first.x + kWholeTurn),
                           ElCLib::InPeriod(v, first.y, first.y + kWholeTurn));
      if (place.X() > surface.LastUParameter() || place.Y() > surface.LastVParameter()) continue;
      const gp_Pnt point = surface.Value(place.X(), place.Y());
      if (point.XYZ().Dot(up) > ReachToward(up, box) + kLeastWideningMm && IsOnFace(face, place))
        box.Add(point);
    }
  }
}

void AddEdge(const TopoDS_Edge& edge, Bnd_Box& box) {
  if (BRep_Tool::Degenerated(edge)) return;
  const BRepAdaptor_Curve curve(edge);
  if (curve.GetType() == GeomAbs_Line) return;
  if (curve.GetType() == GeomAbs_Circle) return AddArc(curve, box);
  const auto at = [&](Point place) {
    return curve.Value(std::lerp(curve.FirstParameter(), curve.LastParameter(), place.x));
  };
  AddExtremes({at, [](Point) { return true; }, Divisions(curve.NbIntervals(GeomAbs_CN)), 0}, box);
}

void AddFace(const TopoDS_Face& face, Bnd_Box& box) {
  const GeomAbs_SurfaceType type = BRepAdaptor_Surface(face, /*R=*/false).GetType();
  // These surfaces are ruled, so their extreme points lie on their edges.
  if (type <= GeomAbs_Cone || type == GeomAbs_SurfaceOfExtrusion) return;
  const BRepAdaptor_Surface surface(face);
  if (type <= GeomAbs_Torus) return AddBulges(face, surface, box);
  const auto parameters = [&](Point place) {
    return gp_Pnt2d(std::lerp(surface.FirstUParameter(), surface.LastUParameter(), place.x),
                    std::lerp(surface.FirstVParameter(), surface.LastVParameter(), place.y));
  };
  const auto at = [&](Point place) {
    return surface.Value(parameters(place).X(), parameters(place).Y());
  };
  const auto holds = [&](Point place) { return IsOnFace(face, parameters(place)); };
  AddExtremes({at, holds, Divisions(surface.NbUIntervals(GeomAbs_CN)),
               Divisions(surface.NbVIntervals(GeomAbs_CN))},
              box);
}

}  // namespace

Bnd_Box LooseBounds(const TopoDS_Shape& shape) {
  Bnd_Box box;
  BRepBndLib::Add(shape, box, /*useTriangulation=*/false);
  return box;
}

Bnd_Box TightBounds(const TopoDS_Shape& shape) {
  Bnd_Box box;
  const Shapes edges = PartsOf(shape, TopAbs_EDGE);
  const auto add = [&](const TopoDS_Shape& corner) {
    box.Add(BRep_Tool::Pnt(TopoDS::Vertex(corner)));
  };
  for (const TopoDS_Shape& edge : edges) {
    for (TopoDS_Iterator ends(edge); ends.More(); ends.Next()) add(ends.Value());
  }
  if (edges.empty()) std::ranges::for_each(PartsOf(shape, TopAbs_VERTEX), add);
  for (const TopoDS_Shape& edge : edges) AddEdge(TopoDS::Edge(edge), box);
  for (const TopoDS_Face& face : FacesOf(shape)) AddFace(face, box);
  return box;
}

std::pair<double, double> Span(const Bnd_Box& box, const gp_Ax1& line) {
  const gp_XYZ half = (box.CornerMax().XYZ() - box.CornerMin().XYZ()) / 2;
  const gp_XYZ way = line.Direction().XYZ();
  const double middle = (box.CornerMin().XYZ() + half - line.Location().XYZ()).Dot(way);
  const double reach =
      std::abs(half.X() * way.X()) + std::abs(half.Y() * way.Y()) + std::abs(half.Z() * way.Z());
  return {middle - reach, middle + reach};
}

std::pair<double, double> Span(const TopoDS_Shape& shape, const gp_Ax1& line) {
  gp_Trsf upright;
  upright.SetTransformation(gp_Ax3(line.Location(), line.Direction()));
  const Bnd_Box box = TightBounds(MovedCopy(shape, upright));
  return {box.CornerMin().Z(), box.CornerMax().Z()};
}

bool Overlap(const Bnd_Box& a, const Bnd_Box& b) {
  for (int axis = 1; axis <= 3; ++axis) {
    const double low = std::max(a.CornerMin().Coord(axis), b.CornerMin().Coord(axis));
    const double high = std::min(a.CornerMax().Coord(axis), b.CornerMax().Coord(axis));
    if (high - low < kSameMm) return false;
  }
  return true;
}

std::string InWords(const Bnd_Box& box) {
  return "from " + InWords(box.CornerMin()) + " to " + InWords(box.CornerMax());
}

}  // namespace mechc::worker
