#include "worker/kernel/quarters.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <BRepAlgoAPI_Section.hxx>
#include <BRepAlgoAPI_Splitter.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepTools.hxx>
#include <ShapeBuild_ReShape.hxx>
#include <ShapeCustom.hxx>
#include <ShapeFix_Edge.hxx>
#include <ShapeUpgrade_ShapeDivideAngle.hxx>
#include <gp_Pln.hxx>
#include <gp_Sphere.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

constexpr double kMostQuarterDeg = 100;

bool IsSphereOverQuarter(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face);
  return surface.GetType() == GeomAbs_Sphere &&
         surface.LastUParameter() - surface.FirstUParameter() > Radians(kMostQuarterDeg);
}

TopoDS_Shape SplitAtMeridians(const TopoDS_Shape& solids, double first_deg) {
  Shapes meridians;
  for (const TopoDS_Face& face : FacesOf(solids)) {
    if (!IsSphereOverQuarter(face)) continue;
    const gp_Ax3 axes = BRepAdaptor_Surface(face).Sphere().Position();
    for (const double angle_deg : {first_deg, first_deg + 90}) {
      const gp_Pln plane(axes.Location(),
                         axes.XDirection().Rotated(axes.Axis(), Radians(angle_deg)));
      BRepAlgoAPI_Section section(face, plane, /*PerformNow=*/false);
      section.ComputePCurveOn1(true);
      section.Build();
      Append(PartsOf(section.Shape(), TopAbs_EDGE), meridians);
    }
  }
  if (meridians.empty()) return solids;
  BRepAlgoAPI_Splitter splitter;
  splitter.SetArguments(Listed({solids}));
  splitter.SetTools(Listed(meridians));
  splitter.Build();
  return splitter.Shape();
}

}  // namespace

Body InQuarters(const Body& body) {
  const Body copy = body.Copy();
  ShapeUpgrade_ShapeDivideAngle quarters(Radians(kMostQuarterDeg), copy.shape());
  quarters.Perform();
  const Handle(BRepTools_History) history = quarters.GetContext()->History();
  Body split(
      quarters.Result(),
      {&copy}, [&](const TopoDS_Shape& face) -> auto& { return history->Modified(face); });
  split.Check();
  return split;
}

TopoDS_Shape InQuarters(const TopoDS_Shape& solids) {
  ShapeUpgrade_ShapeDivideAngle quarters(Radians(kMostQuarterDeg), BRepBuilderAPI_Copy(solids));
  quarters.Perform();
  // It may drop the pcurves of a sphere's edges, and the STEP writer would crash for want of one.
  for (const TopoDS_Face& face : FacesOf(quarters.Result())) {
    for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE))
      ShapeFix_Edge().FixAddPCurve(TopoDS::Edge(edge), face, /*isSeam=*/false);
  }
  return quarters.Result();
}

TopoDS_Shape WithSpheresInQuarters(const TopoDS_Shape& solids) {
  // At these angles, a meridian seldom runs along an edge that is there already.
  for (const double first_deg : {41.3, 17.9, 68.2}) {
    // A mirrored surface has left-handed axes, which cannot be split.
    TopoDS_Shape split =
        SplitAtMeridians(ShapeCustom::DirectFaces(BRepBuilderAPI_Copy(solids)), first_deg);
    if (split.IsNull()) continue;
    // A meridian that failed to split its face is left inside it, and would crash the STEP writer.
    BRepTools::RemoveInternals(split, /*theForce=*/true);
    if (std::ranges::none_of(FacesOf(split), IsSphereOverQuarter)) return split;
  }
  throw Unsound("it cannot split the round faces");
}

}  // namespace mechc::worker
