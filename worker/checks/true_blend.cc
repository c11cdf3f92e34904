#include "worker/checks/true_blend.h"

#include <algorithm>

#include <ElCLib.hxx>
#include <ShapeAnalysis_Curve.hxx>
#include <gp_Circ.hxx>
#include <gp_Lin.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

constexpr int kMostSteps = 12;
constexpr double kSettledMm = 1e-7;
constexpr double kTangentSine = 1e-3;  // Sides whose normals differ by less are tangent.

}  // namespace

TrueBlend::TrueBlend(const Crease& crease, bool is_chamfer, std::array<double, 2> sizes)
    : crease_(crease),
      curve_(crease.edge),
      sides_{Surface(crease.one), Surface(crease.other)},
      outward_(crease.is_convex ? -1 : 1),
      is_chamfer_(is_chamfer),
      sizes_(sizes),
      size_(std::ranges::max(sizes)) {}

bool TrueBlend::Holds(const gp_Ax1& out, double slack) const {
  const auto holds = [&] {
    return (is_chamfer_ ? MissOfBevel(out.Location()) : MissOfBall(out)) <= slack;
  };
  return UnlessUnsound(holds).value_or(false);
}

bool TrueBlend::RollsOnEdge(const gp_Ax1& out, double slack) const {
  const auto touches = [&](const TopoDS_Face& side) {
    const Ruler to_side({side});
    return to_side.IsWithin(size_ + slack, CentreOfBall(out)) &&
           !to_side.IsWithin(size_ - slack, CentreOfBall(out));
  };
  return !is_chamfer_ && touches(crease_.one) && touches(crease_.other);
}

// On each side, a spoke of the disc is turned until it meets that side squarely.
bool TrueBlend::HoldsAsDisc(const gp_Ax1& out, double slack) const {
  constexpr double kDamping = 0.3;
  const double place = NearestPlace(out.Location());
  const gp_XYZ along = curve_.DN(place, 1).Normalized().XYZ();
  const auto in_plane = [&](const gp_Ax1& normal) {
    const gp_XYZ way = normal.Direction().XYZ();
    return (way - along * way.Dot(along)).Normalized() * (outward_ * size_);
  };
  const auto touches = [&](const Surface& side) {
    const gp_XYZ centre = out.Location().XYZ() + in_plane(out);
    gp_XYZ spoke = in_plane(side.Foot(centre));
    for (int step = 0; step < 3 * kMostSteps; ++step)
      spoke = (spoke + in_plane(side.Foot(centre - spoke)) * kDamping).Normalized() * size_;
    return side.HasAtDepth(centre - spoke, 0, slack);
  };
  const auto touches_both = [&] { return std::ranges::all_of(sides_, touches); };
  return !is_chamfer_ && UnlessUnsound(touches_both).value_or(false);
}

bool TrueBlend::IsTightBend() const {
  return !is_chamfer_ && curve_.GetType() == GeomAbs_Circle &&
         curve_.Circle().Radius() <= size_ + kSameMm;
}

Bnd_Box TrueBlend::Bounds() const {
  constexpr double kMargin = 1.5;
  constexpr double kSharpestTurn = 3;
  const double middle = (curve_.FirstParameter() + curve_.LastParameter()) / 2;
  const double turn = NormalBeside(crease_.edge, crease_.one, middle)
                          .Angle(NormalBeside(crease_.edge, crease_.other, middle));
  const double setback = is_chamfer_ ? 1 : std::tan(std::min(turn, kSharpestTurn) / 2);
  Bnd_Box box = LooseBounds(crease_.edge);
  box.Enlarge(kMargin * size_ * std::max(1.0, setback));
  return box;
}

gp_XYZ TrueBlend::CentreOfBall(const gp_Ax1& out) const {
  return out.Location().XYZ() + out.Direction().XYZ() * (outward_ * size_);
}

// The ball that the face's normal points to is moved until it touches both sides.
double TrueBlend::MissOfBall(const gp_Ax1& out) const {
  gp_XYZ centre = CentreOfBall(out);
  double overrun = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const std::array feet{sides_[0].Foot(centre), sides_[1].Foot(centre)};
    const auto shortfall = [&](const gp_Ax1& foot) {
      return outward_ * size_ - (centre - foot.Location().XYZ()).Dot(foot.Direction().XYZ());
    };
    const gp_XYZ one = feet[0].Direction().XYZ();
    const gp_XYZ other = feet[1].Direction().XYZ();
    const gp_XYZ along = one.Crossed(other);
    // Where the sides become tangent, the fillet narrows to nothing and lies on both.
    if (along.Modulus() < kTangentSine) return std::abs(shortfall(feet[0]));
    const gp_XYZ move =
        (other.Crossed(along) * shortfall(feet[0]) + along.Crossed(one) * shortfall(feet[1])) /
        along.SquareModulus();
    overrun = gp_Lin(feet[0]).Distance(centre) + gp_Lin(feet[1]).Distance(centre);
    centre += move;
    if (move.Modulus() < kSettledMm) break;
  }
  return LessOverrun(std::abs(out.Location().Distance(centre) - size_), overrun);
}

// In a plane normal to the edge, the bevel is the line between two points, one on each side, that
// lie at the chamfer's distance from the edge.
double TrueBlend::MissOfBevel(const gp_Pnt& point) const {
  gp_Pnt on_edge;
  gp_Vec tangent;
  curve_.D1(NearestPlace(point), on_edge, tangent);
  const gp_XYZ along = tangent.Normalized().XYZ();
  const double past_end = gp_Vec(on_edge, point).Dot(along);
  const gp_XYZ origin = on_edge.XYZ() + along * past_end;

  const std::array normals{sides_[0].Foot(on_edge).Direction().XYZ(),
                           sides_[1].Foot(on_edge).Direction().XYZ()};
  std::array<gp_XYZ, 2> ends;
  for (const int i : {0, 1}) {
    gp_XYZ way = along.Crossed(normals[i]);
    if (way.Dot(normals[1 - i]) * outward_ < 0) way.Reverse();
    ends[i] = origin + way.Normalized() * sizes_[i];
    for (int step = 0; step < 2 * kMostSteps; ++step) {
      const gp_Ax1 foot = sides_[i].Foot(ends[i]);
      const gp_XYZ normal = foot.Direction().XYZ();
      const double height = (ends[i] - foot.Location().XYZ()).Dot(normal);
      if (std::abs(height) < kSettledMm) break;
      way = ends[i] - normal * height - origin;
      ends[i] = origin + (way - along * way.Dot(along)).Normalized() * sizes_[i];
    }
  }
  return LessOverrun(gp_Lin(ends[0], ends[1] - ends[0]).Distance(point), std::abs(past_end));
}

double TrueBlend::NearestPlace(const gp_Pnt& point) const {
  if (curve_.GetType() == GeomAbs_Line) return ElCLib::Parameter(curve_.Line(), point);
  if (curve_.GetType() == GeomAbs_Circle) return ElCLib::Parameter(curve_.Circle(), point);
  gp_Pnt foot;
  double place = 0;
  ShapeAnalysis_Curve().Project(curve_, point, kSettledMm, foot, place, /*AdjustToEnds=*/false);
  return place;
}

// Beyond the end of a side or an edge, the blend may be continued in more than one way.
double TrueBlend::LessOverrun(double miss, double overrun) const {
  return miss - kSlackPerOverrun * std::min(overrun, size_);
}

}  // namespace mechc::worker
