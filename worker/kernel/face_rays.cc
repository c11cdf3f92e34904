#include "worker/kernel/face_rays.h"

#include <algorithm>

#include <BRep_Tool.hxx>
#include <ElCLib.hxx>
#include <ElSLib.hxx>
#include <Geom_Surface.hxx>
#include <IntAna_IntLinTorus.hxx>

#include "core/geometry/mapped.h"

namespace mechc::worker {
namespace {

// Returns where a line meets the surface x x + y y = a z z + b z + c, in these axes.
std::vector<double> RootsOnQuadric(const gp_Lin& line, const gp_Ax3& axes, double a, double b,
                                   double c) {
  const auto local = [&](const gp_XYZ& vector) {
    return std::pair(
        gp_XY(vector.Dot(axes.XDirection().XYZ()), vector.Dot(axes.YDirection().XYZ())),
        vector.Dot(axes.Direction().XYZ()));
  };
  const auto [start, height] = local(line.Location().XYZ() - axes.Location().XYZ());
  const auto [way, rise] = local(line.Direction().XYZ());
  const double square = way.SquareModulus() - a * rise * rise;
  const double half_linear = start.Dot(way) - (a * height + b / 2) * rise;
  const double constant = start.SquareModulus() - (a * height + b) * height - c;
  const double discriminant = half_linear * half_linear - square * constant;
  if (discriminant <= 0 || square == 0) return {};
  const double sum = -half_linear - std::copysign(std::sqrt(discriminant), half_linear);
  return {sum / square, constant / sum};
}

std::vector<double> RootsOn(const gp_Pln& plane, const gp_Lin& line) {
  const gp_Dir& normal = plane.Axis().Direction();
  const double rise = line.Direction().Dot(normal);
  if (rise == 0) return {};
  return {gp_Vec(line.Location(), plane.Location()).Dot(normal) / rise};
}

std::vector<double> RootsOn(const gp_Cylinder& cylinder, const gp_Lin& line) {
  return RootsOnQuadric(line, cylinder.Position(), 0, 0, Square(cylinder.Radius()));
}

std::vector<double> RootsOn(const gp_Cone& cone, const gp_Lin& line) {
  const double slope = std::tan(cone.SemiAngle());
  return RootsOnQuadric(line, cone.Position(), Square(slope), 2 * slope * cone.RefRadius(),
                        Square(cone.RefRadius()));
}

std::vector<double> RootsOn(const gp_Sphere& sphere, const gp_Lin& line) {
  return RootsOnQuadric(line, sphere.Position(), -1, 0, Square(sphere.Radius()));
}

std::vector<double> RootsOn(const gp_Torus& torus, const gp_Lin& line) {
  const IntAna_IntLinTorus hits(line, torus);
  std::vector<double> roots;
  for (int i = 1; hits.IsDone() && i <= hits.NbPoints(); ++i) roots.push_back(hits.ParamOnLine(i));
  return roots;
}

// A torus whose tube is wider than its ring passes through itself, so a point's parameters on it
// are not plain to see.
bool HasClosedForm(const GeomAdaptor_Surface& surface) {
  if (surface.GetType() != GeomAbs_Torus) return surface.GetType() < GeomAbs_Torus;
  return surface.Torus().MajorRadius() > surface.Torus().MinorRadius() + kSameMm;
}

// A line, seen from its end.
class Sight {
 public:
  explicit Sight(const gp_Lin& line) : axes_(line.Location(), line.Direction()) {}

  gp_XY Across(const gp_XYZ& vector) const {
    return {vector.Dot(axes_.XDirection().XYZ()), vector.Dot(axes_.YDirection().XYZ())};
  }
  gp_XY Offset(const gp_XYZ& point) const { return Across(point - axes_.Location().XYZ()); }

  struct Root {
    gp_XY at;
    gp_Pnt point;
    bool is_steep;  // If this is false, the line nearly grazes, and may cross again close by.
  };

  // This is Newton's method, kept within the surface's ranges.
  std::optional<Root> RootFrom(gp_XY at, const GeomAdaptor_Surface& surface) const {
    constexpr int kMostSteps = 12;
    constexpr double kSteepCosine = 0.4;
    for (int step = 0; step < kMostSteps; ++step) {
      gp_Pnt point;
      gp_Vec du;
      gp_Vec dv;
      surface.D1(at.X(), at.Y(), point, du, dv);
      const gp_XY miss = Offset(point.XYZ());
      const gp_XY u = Across(du.XYZ());
      const gp_XY v = Across(dv.XYZ());
      const double area = u.Crossed(v);
      if (miss.Modulus() < kSameMm / 100)
        return Root{at, point, std::abs(area) > kSteepCosine * du.CrossMagnitude(dv)};
      if (area == 0) break;
      at = {std::clamp(at.X() - miss.Crossed(v) / area, surface.FirstUParameter(),
                       surface.LastUParameter()),
            std::clamp(at.Y() - u.Crossed(miss) / area, surface.FirstVParameter(),
                       surface.LastVParameter())};
    }
    return std::nullopt;
  }

 private:
  gp_Ax2 axes_;
};

bool SurroundsOrigin(const std::array<gp_XY, 4>& corners, double margin) {
  return std::ranges::all_of(std::array{1, 2}, [&](int axis) {
    const auto [low, high] = std::minmax({corners[0].Coord(axis), corners[1].Coord(axis),
                                          corners[2].Coord(axis), corners[3].Coord(axis)});
    return low <= margin && high >= -margin;
  });
}

}  // namespace

FaceRays::FaceRays(const TopoDS_Face& face) : trim_(face), surface_(BRep_Tool::Surface(face)) {
  if (!HasClosedForm(surface_)) LayGrid();
}

void FaceRays::LayGrid() {
  gp_XY low = trim_.low();
  gp_XY high = trim_.high();
  if (!surface_.IsUPeriodic()) {
    low.SetX(std::max(low.X(), surface_.FirstUParameter()));
    high.SetX(std::min(high.X(), surface_.LastUParameter()));
  }
  if (!surface_.IsVPeriodic()) {
    low.SetY(std::max(low.Y(), surface_.FirstVParameter()));
    high.SetY(std::min(high.Y(), surface_.LastVParameter()));
  }
  surface_.Load(Handle(Geom_Surface)(surface_.Surface()), low.X(), high.X(), low.Y(), high.Y());
  const auto cells = [](int spans) { return std::max(12, 2 * spans); };
  const bool is_extruded = surface_.GetType() == GeomAbs_SurfaceOfExtrusion;
  columns_ = cells(surface_.NbUIntervals(GeomAbs_CN));
  rows_ = is_extruded ? 2 : cells(surface_.NbVIntervals(GeomAbs_CN));
  for (int row = 0; row <= rows_; ++row) {
    for (int column = 0; column <= columns_; ++column) {
      const gp_XY at = GridParameters(column, row);
      grid_.push_back(surface_.Value(at.X(), at.Y()).XYZ());
    }
  }
  // A parabola strays from its chord by an eighth of its second difference. This allows twice that.
  const int width = columns_ + 1;
  const auto sag_at = [&](int i, int step) {
    return (grid_[i - step] + grid_[i + step] - grid_[i] * 2).Modulus() / 4;
  };
  gp_XY most(0, 0);
  for (int i = 0; i < std::ssize(grid_); ++i) {
    if (i % width > 0 && i % width < columns_) most.SetX(std::max(most.X(), sag_at(i, 1)));
    if (i / width > 0 && i / width < rows_) most.SetY(std::max(most.Y(), sag_at(i, width)));
  }
  sag_ = most.X() + most.Y() + kSameMm;
}

gp_XY FaceRays::GridParameters(double column, double row) const {
  return {std::lerp(surface_.FirstUParameter(), surface_.LastUParameter(), column / columns_),
          std::lerp(surface_.FirstVParameter(), surface_.LastVParameter(), row / rows_)};
}

std::vector<FaceRays::Hit> FaceRays::HitsOnElementary(const gp_Lin& line) const {
  const auto hits_on = [&](const auto& surface) {
    return Mapped(RootsOn(surface, line), [&](double along) {
      double u = 0;
      double v = 0;
      ElSLib::Parameters(surface, ElCLib::Value(along, line), u, v);
      return Hit{along, {u, v}};
    });
  };
  switch (surface_.GetType()) {
    case GeomAbs_Plane:
      return hits_on(surface_.Plane());
    case GeomAbs_Cylinder:
      return hits_on(surface_.Cylinder());
    case GeomAbs_Cone:
      return hits_on(surface_.Cone());
    case GeomAbs_Sphere:
      return hits_on(surface_.Sphere());
    default:
      return hits_on(surface_.Torus());
  }
}

std::vector<FaceRays::Hit> FaceRays::HitsOnFreeform(const gp_Lin& line) const {
  const Sight sight(line);
  const auto seen = Mapped(grid_, [&](const gp_XYZ& point) { return sight.Offset(point); });
  std::vector<Hit> hits;
  // Returns whether the line crosses steeply, near this place in the grid.
  const auto seek = [&](double column, double row) {
    const std::optional<Sight::Root> root = sight.RootFrom(GridParameters(column, row), surface_);
    if (!root) return false;
    const double along = ElCLib::Parameter(line, root->point);
    const auto is_same = [&](const Hit& hit) { return std::abs(hit.along - along) < 10 * kSameMm; };
    if (std::ranges::none_of(hits, is_same)) hits.push_back({along, root->at});
    return root->is_steep;
  };
  const int width = columns_ + 1;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const int i = row * width + column;
      if (!SurroundsOrigin({seen[i], seen[i + 1], seen[i + width], seen[i + width + 1]}, sag_) ||
          seek(column + 0.5, row + 0.5))
        continue;
      for (const auto& [right, up] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}})
        seek(column + right, row + up);
    }
  }
  return hits;
}

std::vector<double> FaceRays::Crossings(const gp_Lin& line) const {
  const bool is_elementary = grid_.empty();
  const bool wraps_u = is_elementary && surface_.GetType() != GeomAbs_Plane;
  const bool wraps_v = is_elementary && surface_.GetType() == GeomAbs_Torus;
  // Returns the angle within half a turn of the face's middle.
  const gp_XY middle = (trim_.low() + trim_.high()) / 2;
  const auto wrapped = [&](const gp_XY& at, int axis) {
    return middle.Coord(axis) + std::remainder(at.Coord(axis) - middle.Coord(axis), 2 * M_PI);
  };
  std::vector<double> crossings;
  for (const auto& [along, at] : is_elementary ? HitsOnElementary(line) : HitsOnFreeform(line)) {
    if (trim_.Holds({wraps_u ? wrapped(at, 1) : at.X(), wraps_v ? wrapped(at, 2) : at.Y()}))
      crossings.push_back(along);
  }
  return crossings;
}

}  // namespace mechc::worker
