// Builds the solid through closed, flat outlines, which are turned and split for the least twist.

#include <BRepAdaptor_Curve.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepFill_CompatibleWires.hxx>
#include <BRepOffsetAPI_ThruSections.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BSplCLib.hxx>
#include <GeomAPI_Interpolate.hxx>
#include <GeomConvert_ApproxCurve.hxx>
#include <GeomFill_Profiler.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_BSplineSurface.hxx>
#include <fmt/format.h>

#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/transforms.h"
#include "worker/shapes/pairing.h"
#include "worker/shapes/solid.h"
#include "worker/sketch/profile.h"

namespace mechc::worker {
namespace {

// Through more sections than this, the kernel's smooth skin can swing by millimetres between them.
constexpr size_t kMostForKernel = 5;

// One side of the loft, as its curve in each section.
using Side = std::vector<Handle(Geom_BSplineCurve)>;

Handle(Geom_BSplineCurve) SplineOf(const TopoDS_Edge& edge) {
  const Handle(Adaptor3d_Curve) curve = new BRepAdaptor_Curve(edge);
  const GeomConvert_ApproxCurve fit(curve, Precision::Confusion(), GeomAbs_C1, /*MaxSegments=*/16,
                                    /*MaxDegree=*/14);
  if (!fit.IsDone()) throw Unsound("it cannot fit a spline to a section");
  Handle(Geom_BSplineCurve) spline = fit.Curve();
  if (edge.Orientation() == TopAbs_REVERSED) spline->Reverse();
  TColStd_Array1OfReal knots = spline->Knots();
  BSplCLib::Reparametrize(0, 1, knots);
  spline->SetKnots(knots);
  return spline;
}

std::vector<Side> SidesOf(const TopTools_SequenceOfShape& sections) {
  std::vector<Side> sides(PartsOf(sections.First(), TopAbs_EDGE).size());
  for (const TopoDS_Shape& section : sections) {
    if (PartsOf(section, TopAbs_EDGE).size() != sides.size())
      throw Unsound("it cannot pair off the sections' sides");
    BRepTools_WireExplorer edges(TopoDS::Wire(section));
    for (Side& side : sides) {
      side.push_back(SplineOf(edges.Current()));
      edges.Next();
    }
  }
  return sides;
}

// Returns each section's parameter, which goes by the mean length of the chords between it and the
// one before.
Handle(TColStd_HArray1OfReal) Stations(const std::vector<Side>& sides) {
  TColStd_Array1OfReal stations(1, static_cast<int>(sides.front().size()));
  stations(1) = 0;
  for (int i = 1; i < stations.Size(); ++i) {
    stations(i + 1) = stations(i);
    for (const Side& side : sides) {
      for (int eighth = 1; eighth < 8; eighth += 2)
        stations(i + 1) += side[i]->Value(eighth / 8.0).Distance(side[i - 1]->Value(eighth / 8.0));
    }
  }
  BSplCLib::Reparametrize(0, 1, stations);
  return new TColStd_HArray1OfReal(stations);
}

// The side's curves are given the same knots, and a cubic spline joins each pole to its fellows.
TopoDS_Face SkinOf(const Side& side, const Handle(TColStd_HArray1OfReal) & stations) {
  GeomFill_Profiler curves;
  for (const auto& curve : side) curves.AddCurve(curve);
  curves.Perform(Precision::PConfusion());
  const auto curve = [&](int i) { return Handle(Geom_BSplineCurve)::DownCast(curves.Curve(i)); };

  const int count = stations->Size();
  TColgp_Array2OfPnt poles(1, curves.NbPoles(), 1, count + 2);
  Handle(Geom_BSplineCurve) rail;
  for (int row = 1; row <= curves.NbPoles(); ++row) {
    const Handle(TColgp_HArray1OfPnt) points = new TColgp_HArray1OfPnt(1, count);
    for (int i = 1; i <= count; ++i) points->SetValue(i, curve(i)->Pole(row));
    GeomAPI_Interpolate spline(points, stations, /*PeriodicFlag=*/false, /*Tolerance=*/0);
    spline.Perform();
    rail = spline.Curve();
    for (int i = 1; i <= count + 2; ++i) poles(row, i) = rail->Pole(i);
  }
  const Handle(Geom_Surface) surface =
      new Geom_BSplineSurface(poles, curve(1)->Knots(), rail->Knots(), curve(1)->Multiplicities(),
                              rail->Multiplicities(), curves.Degree(), rail->Degree());
  return BRepBuilderAPI_MakeFace(surface, Precision::Confusion());
}

TopoDS_Shape SplineLoft(const std::vector<TopoDS_Wire>& sections, bool is_paired) {
  TopTools_SequenceOfShape wires;
  for (const TopoDS_Wire& section : sections) wires.Append(section);
  if (!is_paired) {
    BRepFill_CompatibleWires pairing(wires);
    pairing.Perform();
    if (!pairing.IsDone()) throw Unsound("it cannot pair off the sections' sides");
    wires = pairing.Shape();
  }
  const std::vector<Side> sides = SidesOf(wires);
  const Handle(TColStd_HArray1OfReal) stations = Stations(sides);
  Shapes faces;
  for (const Side& side : sides) faces.push_back(SkinOf(side, stations));
  for (const TopoDS_Shape& end : {wires.First(), wires.Last()})
    faces.push_back(BRepBuilderAPI_MakeFace(TopoDS::Wire(end), /*OnlyPlane=*/true));
  return SewnSolid(faces);
}

TopoDS_Shape Lofted(const std::vector<TopoDS_Wire>& sections, bool is_ruled, bool is_paired) {
  if (!is_ruled && sections.size() > kMostForKernel) return SplineLoft(sections, is_paired);
  BRepOffsetAPI_ThruSections skin(/*isSolid=*/true, is_ruled);
  skin.CheckCompatibility(!is_paired);
  for (const TopoDS_Wire& section : sections) skin.AddWire(section);
  return skin.Shape();
}

}  // namespace

Body Build(const part::Loft& loft, const Site& site) {
  std::vector<Profile> profiles;
  std::vector<TopoDS_Wire> sections;
  for (const size_t place : loft.sketches) {
    const part::Sketch& sketch = site.sketch(place);
    const Profile& profile = profiles.emplace_back(ProfileOf(sketch, site.step, site.model));
    const Shapes wires = PartsOf(profile.faces.front(), TopAbs_WIRE);
    if (profile.faces.size() > 1 || wires.size() > 1) {
      throw Rejected(site.Path(fmt::format("sections[{}]", sections.size())), Reason::kBadValue,
                     "has holes or several pieces, which a loft cannot take; loft each by itself");
    }
    sections.push_back(TopoDS::Wire(MovedCopy(wires.front(), site.PlaneOf(sketch))));
  }
  const auto copied = [](const TopoDS_Wire& wire) { return TopoDS::Wire(MovedCopy(wire, {})); };
  const std::vector<TopoDS_Wire> spares = Mapped(sections, copied);  // The kernel changes its own.
  std::optional<Body> body = UnlessUnsound(
      [&] { return Turned(Lofted(sections, loft.is_ruled, /*is_paired=*/false), site); });
  if (!body) {
    body = Turned(Lofted(PairedByLength(spares), loft.is_ruled, /*is_paired=*/true), site);
    NoteConstructed();
  }
  if (CrossesItself(body->shape())) {
    throw Rejected(site.Path("sections"), Reason::kCrossesItself,
                   "gives a skin that passes through itself; add sections, or set ruled");
  }
  const auto name = [&](const std::vector<Landmark>& landmarks, size_t sketch) {
    NameAtLandmarks(*body, site.step, landmarks,
                    site.Turning() * site.PlaneOf(site.sketch(sketch)));
  };
  name(profiles.front().Caps("start"), loft.sketches.front());
  name(profiles.back().Caps("end"), loft.sketches.back());
  name(profiles.front().Sides(), loft.sketches.front());
  return *std::move(body);
}

}  // namespace mechc::worker
