#include "worker/kernel/bores.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <ElSLib.hxx>
#include <gp_Cylinder.hxx>
#include <gp_Lin.hxx>
#include <gp_Pln.hxx>
#include <gp_Sphere.hxx>
#include <gp_Torus.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/tiles.h"

namespace mechc::worker {
namespace {

// A rod must stay this far from all that it does not pass through.
constexpr double kRodClearanceMm = 0.01;

// Levels that differ by less than this are one. It is a hundredth of the kernel's tolerance.
constexpr double kFlushMm = 1e-9;

bool IsSquareTo(const BRepAdaptor_Surface& surface, const gp_Ax2& axes) {
  return surface.GetType() == GeomAbs_Plane &&
         surface.Plane().Axis().IsParallel(axes.Axis(), Precision::Angular());
}

// Returns the widest radius between two levels, or 0 if the rod does not reach there.
double RadiusBetween(double from, double to, const SteppedRod& rod) {
  double radius = 0;
  for (const SteppedRod::Barrel& barrel : rod.barrels) {
    if (barrel.from < to + kRodClearanceMm && barrel.to > from - kRodClearanceMm)
      radius = std::max(radius, barrel.radius);
  }
  return radius;
}

// Returns the least and the greatest distance from its axis that a round face may have.
std::pair<double, double> RadiiOf(const TopoDS_Face& face, const RoundFace& round) {
  const BRepAdaptor_Surface surface(face, /*R=*/round.type == GeomAbs_Cone);
  if (round.type == GeomAbs_Cylinder)
    return {surface.Cylinder().Radius(), surface.Cylinder().Radius()};
  if (round.type == GeomAbs_Sphere) return {0, surface.Sphere().Radius()};
  if (round.type == GeomAbs_Torus) {
    const gp_Torus torus = surface.Torus();
    return {torus.MajorRadius() - torus.MinorRadius(), torus.MajorRadius() + torus.MinorRadius()};
  }
  const auto radius_at = [axis = gp_Lin(round.axes.Axis()), &surface](double v) {
    return axis.Distance(surface.Value(0, v));
  };
  return std::minmax({radius_at(surface.FirstVParameter()), radius_at(surface.LastVParameter())});
}

// Returns whether the rod stays to one side of a flat face's plane, or else inside or outside a
// round face that has a parallel axis.
bool IsPlainlyClearOf(const TopoDS_Face& face, const SteppedRod& rod) {
  const double reach = RadiusBetween(rod.from(), rod.to(), rod) + kRodClearanceMm;
  if (const std::optional<RoundFace> round = AsRound(face)) {
    if (!round->axes.Axis().IsParallel(rod.axes.Axis(), Precision::Angular())) return false;
    const double apart = gp_Lin(round->axes.Axis()).Distance(rod.axes.Location());
    const auto [least, most] = RadiiOf(face, *round);
    return apart + reach < least || apart - reach > most;
  }
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  if (surface.GetType() != GeomAbs_Plane) return false;
  const gp_Ax1 normal = surface.Plane().Axis();
  const auto height = [&](double level) {
    return gp_Vec(normal.Location(), rod.PointAt(level)).Dot(normal.Direction());
  };
  const auto [low, high] = std::minmax({height(rod.from()), height(rod.to())});
  return low > reach || high < -reach;
}

}  // namespace

std::optional<SteppedRod> SteppedRod::Of(const TopoDS_Shape& solid) {
  constexpr size_t kMostFaces = 5;
  std::vector<TopoDS_Face> faces = FacesOf(solid);
  if (faces.size() > kMostFaces) return std::nullopt;
  SteppedRod rod;
  for (const TopoDS_Face& face : faces) {
    const std::optional<RoundFace> round = AsRound(face);
    if (!round) {
      rod.ends.push_back(face);
      continue;
    }
    if (rod.barrels.empty()) rod.axes = round->axes.Ax2();
    const BRepAdaptor_Surface wall(face);
    if (round->type != GeomAbs_Cylinder || round->is_concave ||
        !round->IsCoaxial(rod.axes.Axis()) || PartsOf(face, TopAbs_EDGE).size() != 3) {
      return std::nullopt;
    }
    const auto [from, to] = std::minmax({rod.LevelOf(wall.Value(0, wall.FirstVParameter())),
                                         rod.LevelOf(wall.Value(0, wall.LastVParameter()))});
    rod.barrels.push_back({from, to, wall.Cylinder().Radius(), face});
  }
  const auto is_square = [&](const TopoDS_Face& face) {
    return IsSquareTo(BRepAdaptor_Surface(face, /*R=*/false), rod.axes);
  };
  if (rod.barrels.empty() || rod.ends.size() != rod.barrels.size() + 1 ||
      !std::ranges::all_of(rod.ends, is_square)) {
    return std::nullopt;
  }
  std::ranges::sort(rod.barrels, {}, &Barrel::from);
  std::ranges::sort(rod.ends, {}, [&](const TopoDS_Face& face) {
    return rod.LevelOf(BRepAdaptor_Surface(face, /*R=*/false).Plane().Location());
  });
  return rod;
}

double SteppedRod::LevelOf(const gp_Pnt& point) const {
  return gp_Vec(axes.Location(), point).Dot(axes.Direction());
}

gp_Pnt SteppedRod::PointAt(double level, double radius) const {
  return axes.Location().XYZ() + axes.Direction().XYZ() * level + axes.XDirection().XYZ() * radius;
}

GateFinder::GateFinder(const TopoDS_Shape& solids)
    : faces_(FacesOf(solids)), tree_(Mapped(faces_, LooseBounds)) {}

bool GateFinder::IsClearOf(size_t face, const SteppedRod& rod, const Bnd_Box& box) {
  if (IsPlainlyClearOf(faces_[face], rod)) return true;
  if (!tiles_.contains(face)) tiles_.emplace(face, TilesOf(faces_[face], kRodClearanceMm));
  return tiles_.at(face).Meeting(box).empty();
}

std::optional<std::vector<Gate>> GateFinder::Along(const SteppedRod& rod, const Bnd_Box& box) {
  std::vector<Gate> gates;
  Bnd_Box wider = box;
  wider.Enlarge(kRodClearanceMm);
  for (const size_t i : tree_.Meeting(wider)) {
    const TopoDS_Face& face = faces_[i];
    const BRepAdaptor_Surface surface(face, /*R=*/false);
    if (!IsSquareTo(surface, rod.axes)) {
      if (!IsClearOf(i, rod, box)) return std::nullopt;
      continue;
    }
    const double level = rod.LevelOf(surface.Plane().Location());
    const double radius = RadiusBetween(level, level, rod);
    if (radius == 0) continue;
    Point place;
    ElSLib::Parameters(surface.Plane(), rod.PointAt(level), place.x, place.y);
    const std::optional<AnalyticFace>& flat = analytic_.Of(face);
    if (flat && flat->Holds(place, radius + kRodClearanceMm)) {
      gates.push_back({level, flat->At(place).Direction().Dot(rod.axes.Direction()) < 0, face});
    } else if (rulers_.try_emplace(i, Shapes{face})
                   .first->second.IsWithin(radius + kRodClearanceMm, rod.PointAt(level))) {
      return std::nullopt;
    }
  }
  std::ranges::sort(gates, {}, &Gate::level);
  // A gate may be flush with the end of the rod that is outside the material, but with no other.
  const auto is_muddled = [&](const Gate& gate) {
    if (std::abs(gate.level - (gate.enters ? rod.from() : rod.to())) < kFlushMm) return false;
    return std::ranges::any_of(rod.barrels, [&](const SteppedRod::Barrel& barrel) {
      return std::min(std::abs(gate.level - barrel.from), std::abs(gate.level - barrel.to)) <
             kRodClearanceMm;
    });
  };
  const auto are_muddled = [](const Gate& one, const Gate& next) {
    return one.enters == next.enters || next.level - one.level < kRodClearanceMm;
  };
  if (gates.empty() || std::ranges::any_of(gates, is_muddled) ||
      std::ranges::adjacent_find(gates, are_muddled) != gates.end()) {
    return std::nullopt;
  }
  return gates;
}

}  // namespace mechc::worker
