#include "worker/blend/wedge.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <GC_MakeArcOfCircle.hxx>
#include <GC_MakeSegment.hxx>
#include <gp_Lin.hxx>

namespace mechc::worker {
namespace {

// A side whose curvature is less than this, in 1/mm, is straight.
constexpr double kFlatCurvature = 1e-8;

// Returns the face's normal curvature along `way`, toward `normal`, at a point of its edge.
double CurvatureOf(const TopoDS_Face& face, const TopoDS_Edge& edge, double parameter,
                   const gp_Vec& way, const gp_Vec& normal) {
  const gp_Pnt2d at = BRepAdaptor_Curve2d(edge, face).Value(parameter);
  gp_Pnt point;
  std::array<gp_Vec, 5> rates;
  auto& [du, dv, duu, dvv, duv] = rates;
  BRepAdaptor_Surface(face, /*R=*/false).D2(at.X(), at.Y(), point, du, dv, duu, dvv, duv);
  const double area = du.Crossed(dv).Dot(normal);
  const double u = way.Crossed(dv).Dot(normal) / area;
  const double v = du.Crossed(way).Dot(normal) / area;
  const double curvature = (duu * u * u + duv * 2 * u * v + dvv * v * v).Dot(normal);
  return std::abs(curvature) < kFlatCurvature ? 0 : curvature;
}

// Returns the point of a side that lies this far from the apex, in a straight line.
gp_XYZ AtChord(const Wedge::Side& side, double chord) {
  const double sine = side.curvature * chord / 2;
  return (side.way * std::sqrt(std::max(0.0, 1 - sine * sine)) + side.inward * sine) * chord;
}

// Returns the chord of half the arc that has this chord.
double HalfChord(double curvature, double chord) {
  const double sine = curvature * chord / 2;
  return chord / std::sqrt(2 + 2 * std::sqrt(std::max(0.0, 1 - sine * sine)));
}

// A point x is at r from a side of curvature k and normal n if k x.x - 2 n.x = k r r - 2 r. The two
// sides' equations combine into a line, and the centre is where that meets the more curved one's.
std::optional<gp_XYZ> CentreOfBall(const Wedge& wedge, double radius) {
  const bool is_first = std::abs(wedge.sides[0].curvature) > std::abs(wedge.sides[1].curvature);
  const Wedge::Side& bent = wedge.sides[is_first ? 0 : 1];
  const Wedge::Side& other = wedge.sides[is_first ? 1 : 0];
  const double ratio = bent.curvature == 0 ? 0 : other.curvature / bent.curvature;
  const gp_XYZ normal = other.inward - bent.inward * ratio;
  const gp_XYZ start = normal * (radius * (1 - ratio) / normal.SquareModulus());
  const gp_XYZ way = normal.Crossed(wedge.along.XYZ()).Normalized();
  const double half_slope = bent.inward.Dot(way);
  const double rest = bent.curvature * (start.SquareModulus() - radius * radius) -
                      2 * (bent.inward.Dot(start) - radius);
  const double discriminant = half_slope * half_slope - bent.curvature * rest;
  if (discriminant < -kSameMm * std::abs(bent.curvature)) return std::nullopt;
  const double root = std::copysign(std::sqrt(std::max(0.0, discriminant)), half_slope);
  return start + way * (rest / (half_slope + root));
}

}  // namespace

Link LinkThrough(const gp_Pnt& start, const gp_Pnt& middle, const gp_Pnt& end) {
  if (gp_Lin(start, gp_Vec(start, end)).Distance(middle) < kSameMm / 100)
    return GC_MakeSegment(start, end);
  return GC_MakeArcOfCircle(start, middle, end);
}

Chain Spandrel::Outline() const {
  return {LinkThrough(apex, middles[0], feet[0]), LinkThrough(feet[0], middles[2], feet[1]),
          LinkThrough(feet[1], middles[1], apex)};
}

Wedge::Wedge(const Crease& crease, double share) {
  const BRepAdaptor_Curve curve(crease.edge);
  const bool is_reversed = crease.edge.Orientation() == TopAbs_REVERSED;
  const double parameter =
      std::lerp(curve.FirstParameter(), curve.LastParameter(), is_reversed ? 1 - share : share);
  apex = curve.Value(parameter);
  along = curve.DN(parameter, 1) * (is_reversed ? -1 : 1);
  for (const int i : {0, 1}) {
    const TopoDS_Face& face = crease.Side(i);
    const gp_Dir normal = NormalBeside(crease.edge, face, parameter);
    const gp_XYZ way = normal.Crossed(along).XYZ() * (i == 0 ? 1 : -1);
    const gp_XYZ inward = normal.XYZ() * (crease.is_convex ? -1 : 1);
    sides[i] = {way, inward, CurvatureOf(face, crease.edge, parameter, way, inward)};
  }
}

std::optional<Spandrel> Wedge::Tip(bool is_chamfer, std::array<double, 2> sizes) const {
  const double radius = sizes[0];
  const std::optional<gp_XYZ> centre = is_chamfer ? gp_XYZ() : CentreOfBall(*this, radius);
  if (!centre) return std::nullopt;
  Spandrel tip{apex, {}, {}, apex.XYZ() + *centre};
  for (const int i : {0, 1}) {
    const Side& side = sides[i];
    const double room =
        is_chamfer ? 1 - std::abs(side.curvature) * sizes[i] / 2 : 1 - side.curvature * radius;
    if (room < kSameMm) return std::nullopt;
    const gp_XYZ foot = is_chamfer
                            ? AtChord(side, sizes[i])
                            : *centre - (side.inward - *centre * side.curvature) * (radius / room);
    if (foot.Dot(side.way) <= 0) return std::nullopt;
    tip.feet[i] = apex.XYZ() + foot;
    tip.middles[i] = apex.XYZ() + AtChord(side, HalfChord(side.curvature, foot.Modulus()));
  }
  const gp_XYZ between = (tip.feet[0].XYZ() + tip.feet[1].XYZ()) / 2;
  if (is_chamfer) {
    tip.centre = tip.middles[2] = between;
    return tip;
  }
  // The arc may be half a turn, so its middle is found from its chord and not from its centre.
  gp_XYZ bulge = gp_Dir(gp_Vec(tip.feet[0], tip.feet[1])).Crossed(along).XYZ();
  if (bulge.Dot(apex.XYZ() - between) < 0) bulge.Reverse();
  tip.middles[2] = tip.centre.XYZ() + bulge * radius;
  return tip;
}

}  // namespace mechc::worker
