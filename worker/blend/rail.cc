#include "worker/blend/rail.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRep_Tool.hxx>
#include <ElCLib.hxx>
#include <GC_MakeSegment.hxx>
#include <Geom_ToroidalSurface.hxx>
#include <gp_Lin.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// Two wedges are the same if their directions, and their curvatures in 1/mm, differ by less.
constexpr double kSameWedge = 1e-6;

bool IsMoved(const Wedge& start, const gp_Trsf& motion, const Wedge& other) {
  return std::ranges::equal(start.sides, other.sides, [&](const auto& own, const auto& theirs) {
    return gp_Dir(own.inward).Transformed(motion).IsEqual(theirs.inward, kSameWedge) &&
           std::abs(own.curvature - theirs.curvature) < kSameWedge;
  });
}

// Returns the part of a closed outline that lies on the side of a plane that its normal points to.
Chain Clipped(const Chain& outline, const gp_Ax1& plane) {
  const auto height = [&](const gp_Pnt& point) {
    return gp_Vec(plane.Location(), point).Dot(plane.Direction());
  };
  Chain kept;
  for (const Link& link : outline) {
    double high = link->FirstParameter();
    double low = link->LastParameter();
    if (height(link->Value(high)) < height(link->Value(low))) std::swap(high, low);
    if (height(link->Value(low)) > -kSameMm / 10) {
      kept.push_back(link);
    } else if (height(link->Value(high)) > kSameMm) {
      const double start = high;
      for (int i = 0; i < std::numeric_limits<double>::digits; ++i)
        (height(link->Value((high + low) / 2)) > 0 ? high : low) = (high + low) / 2;
      kept.emplace_back(new Geom_TrimmedCurve(link, std::min(start, high), std::max(start, high)));
    }
  }
  Chain closed;
  for (size_t i = 0; i < kept.size(); ++i) {
    closed.push_back(kept[i]);
    const gp_Pnt next = kept[(i + 1) % kept.size()]->StartPoint();
    if (!kept[i]->EndPoint().IsEqual(next, kSameMm))
      closed.push_back(GC_MakeSegment(kept[i]->EndPoint(), next));
  }
  return closed;
}

// The kernel does not take a revolved arc for a torus if its circle crosses the axis.
void RestoreTori(const TopoDS_Shape& solid, const gp_Ax1& axis) {
  for (const TopoDS_Face& face : FacesOf(solid)) {
    const BRepAdaptor_Surface surface(face, /*R=*/false);
    if (surface.GetType() != GeomAbs_SurfaceOfRevolution) continue;
    const gp_Circ arc = surface.BasisCurve()->Circle();
    const gp_Dir outward = arc.XAxis().Direction();
    const double radius = gp_Vec(axis.Location(), arc.Location()).Dot(outward);
    if (radius < kSameMm) continue;
    gp_Ax3 axes(arc.Location().Translated(gp_Vec(outward) * -radius), axis.Direction(), outward);
    if (arc.YAxis().Direction().Dot(axis.Direction()) < 0) axes.ZReverse();
    PutOnSurface(face, new Geom_ToroidalSurface(axes, radius, arc.Radius()), {});
  }
}

}  // namespace

std::optional<Rail> Rail::Of(const Crease& crease) {
  const std::optional<Wedge> at_start = UnlessUnsound([&] { return Wedge(crease, 0); });
  if (!at_start) return std::nullopt;
  const Wedge& start = *at_start;
  std::optional<gp_Circ> circle = CircleOf(crease.edge);
  if (!circle && !StraightWay(crease.edge)) return std::nullopt;
  if (circle) {
    const gp_Dir outward(gp_Vec(circle->Location(), start.apex));
    const gp_Dir axis = circle->Axis().Direction();
    const bool is_reversed = outward.Crossed(start.along).Dot(axis) < 0;
    circle->SetPosition({circle->Location(), is_reversed ? -axis : axis, outward});
  }
  const auto place_of = [&](const gp_Pnt& point) {
    if (!circle) return point.Distance(start.apex);
    const bool is_closed = point.IsEqual(start.apex, kLevelMm);
    return circle->Radius() * (is_closed ? 2 * M_PI : ElCLib::Parameter(*circle, point));
  };
  const gp_Pnt end = BRep_Tool::Pnt(TopExp::LastVertex(crease.edge, /*CumOri=*/true));
  const Rail rail(start, circle, place_of(end));
  const bool is_even = std::ranges::all_of(std::array{0.23, 0.61, 0.94}, [&](double share) {
    const Wedge wedge(crease, share);
    return IsMoved(start, rail.To(place_of(wedge.apex)), wedge);
  });
  return is_even ? std::optional(rail) : std::nullopt;
}

double Rail::Gap() const { return circle_ ? circle_->Length() - length_ : Precision::Infinite(); }

double Rail::PlaceBeside(const gp_Pnt& point) const {
  if (!circle_) return gp_Vec(wedge_.apex, point).Dot(wedge_.along);
  const double place = circle_->Radius() * ElCLib::Parameter(*circle_, point);
  return place > length_ + Gap() / 2 ? place - circle_->Length() : place;
}

gp_Trsf Rail::To(double place) const {
  return circle_ ? Rotation(circle_->Axis(), place / circle_->Radius())
                 : Shift(wedge_.along.XYZ() * place);
}

gp_Vec Rail::Velocity(const gp_Pnt& point) const {
  if (!circle_) return wedge_.along;
  return gp_Vec(circle_->Axis().Direction()).Crossed({circle_->Location(), point}) /
         circle_->Radius();
}

TopoDS_Shape Rail::Swept(const Chain& outline, double from, double to) const {
  const auto section = [&](const Chain& chain) {
    return MovedCopy(BRepBuilderAPI_MakeFace(ClosedWire(chain), /*OnlyPlane=*/true), To(from));
  };
  if (!circle_)
    return BRepPrimAPI_MakePrism(section(outline), gp_Vec(wedge_.along) * (to - from), true);
  const gp_Ax1 outward = circle_->XAxis();
  const Chain half = Mapped(Clipped(outline, outward), [&](const Link& link) {
    return WithAnglesFrom(link, outward.Direction());
  });
  const double turn = std::min((to - from) / circle_->Radius(), 2 * M_PI);
  const TopoDS_Shape solid = BRepPrimAPI_MakeRevol(section(half), circle_->Axis(), turn, true);
  RestoreTori(solid, circle_->Axis());
  return solid;
}

bool AreRails(const std::vector<Crease>& creases) {
  return std::ranges::all_of(creases,
                             [](const Crease& crease) { return Rail::Of(crease).has_value(); });
}

}  // namespace mechc::worker
