#include "worker/kernel/motion.h"

#include <GeomConvert.hxx>

#include "worker/kernel/chains.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// A closed or long arc is halved, since one span of a rational spline cannot hold it evenly.
std::vector<Handle(Geom_BSplineCurve)> SplinesOf(const Link& link) {
  const double first = link->FirstParameter();
  const double last = link->LastParameter();
  const bool is_long = link->BasisCurve()->IsPeriodic()
                           ? last - first > M_PI + kSameMm
                           : link->StartPoint().IsEqual(link->EndPoint(), kLevelMm);
  const int count = is_long ? 2 : 1;
  std::vector<Handle(Geom_BSplineCurve)> splines;
  for (int i = 0; i < count; ++i) {
    const Handle(Geom_Curve) piece =
        new Geom_TrimmedCurve(link->BasisCurve(), std::lerp(first, last, 1.0 * i / count),
                              std::lerp(first, last, (i + 1.0) / count));
    splines.push_back(GeomConvert::CurveToBSplineCurve(piece, Convert_QuasiAngular));
  }
  return splines;
}

}  // namespace

Shapes SidesAlong(const TopoDS_Face& face, const Motion& motion) {
  Shapes sides;
  for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
    for (const Handle(Geom_BSplineCurve) & spline : SplinesOf(LinkOf(TopoDS::Edge(edge)))) {
      sides.push_back(TracedFace(*spline, [&](double share) {
        std::vector<gp_Pnt> poles(spline->Poles().begin(), spline->Poles().end());
        const gp_Trsf move = motion(share);
        for (gp_Pnt& pole : poles) pole.Transform(move);
        return poles;
      }));
    }
  }
  return sides;
}

// The sides are cut every half turn or less, which keeps their bounding boxes apart.
TopoDS_Shape ScrewedSolid(const TopoDS_Face& face, const gp_Ax1& line, double radians,
                          double advance) {
  const int count = std::max(1, static_cast<int>(std::ceil(std::abs(radians) / M_PI - kSameMm)));
  const Motion screw = [&](double stretches) {
    return Shift(line.Direction().XYZ() * (advance * stretches / count)) *
           Rotation(line, radians * stretches / count);
  };
  const TopoDS_Shape first = Together(SidesAlong(face, screw));
  Shapes faces{MovedCopy(face, {}), MovedCopy(face, screw(count))};
  for (int i = 0; i < count; ++i) Append(PartsOf(MovedCopy(first, screw(i)), TopAbs_FACE), faces);
  return SewnSolid(faces);
}

}  // namespace mechc::worker
