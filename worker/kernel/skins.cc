#include "worker/kernel/skins.h"

#include <algorithm>

#include <BOPTools_AlgoTools.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeSolid.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRep_Builder.hxx>
#include <BSplCLib.hxx>
#include <Geom_BSplineSurface.hxx>
#include <TopoDS_Shell.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// A fit tries each of these counts of steps in turn. One polynomial is far quicker to measure and
// to mesh than many, so it serves up to the highest degree. Past that the spline has a lower one.
constexpr std::array kFitSteps{1, 3, 6, 9, 12, 24, 48, 96, 192, 384};
constexpr int kHighestDegree = 12;
constexpr int kDegreeOfSpans = 7;
constexpr double kFitErrorMm = kSameMm / 2;

using Rail = Handle(Geom_BSplineCurve);
using PointsAt = std::function<std::vector<gp_Pnt>(double)>;

// One polynomial is fitted at Chebyshev's points, where it strays least.
double ShareAt(double step, int steps) {
  return steps > kHighestDegree ? step / steps : (1 - std::cos(M_PI * step / steps)) / 2;
}

// The shares near the ends are not knots, so no slope needs to be given there.
Handle(Geom_BSplineCurve) InterpolatedCurve(const std::vector<gp_Pnt>& points,
                                            const std::vector<double>& shares, int degree) {
  const auto count = static_cast<int>(points.size());
  TColStd_Array1OfReal knots(1, count - degree + 1);
  TColStd_Array1OfInteger counts(1, knots.Size());
  counts.Init(1);
  for (int i = 2; i < knots.Size(); ++i) knots(i) = shares[i - 1 + degree / 2];
  knots.ChangeFirst() = shares.front();
  knots.ChangeLast() = shares.back();
  counts.ChangeFirst() = counts.ChangeLast() = degree + 1;
  TColStd_Array1OfReal sequence(1, count + degree + 1);
  BSplCLib::KnotSequence(knots, counts, sequence);
  TColStd_Array1OfInteger orders(1, count);
  orders.Init(0);
  TColgp_Array1OfPnt poles(1, count);
  std::ranges::copy(points, &poles.ChangeFirst());
  int failure = 0;
  BSplCLib::Interpolate(degree, sequence, TColStd_Array1OfReal(shares.front(), 1, count), orders,
                        poles, failure);
  if (failure != 0) throw Unsound("it cannot fit a spline");
  return new Geom_BSplineCurve(poles, knots, counts, degree);
}

// Returns a spline for each of the function's points, through its places at each step.
std::vector<Rail> RailsThrough(const PointsAt& points_at, int steps) {
  std::vector<double> shares;
  for (int i = 0; i <= steps; ++i) shares.push_back(ShareAt(i, steps));
  const auto rows = Mapped(shares, std::cref(points_at));
  std::vector<Rail> rails;
  for (size_t rail = 0; rail < rows.front().size(); ++rail) {
    const auto points = Mapped(rows, [&](const std::vector<gp_Pnt>& row) { return row[rail]; });
    rails.push_back(
        InterpolatedCurve(points, shares, steps > kHighestDegree ? kDegreeOfSpans : steps));
  }
  return rails;
}

std::vector<Rail> FittedRails(const PointsAt& points_at) {
  for (const int steps : kFitSteps) {
    std::vector<Rail> rails = RailsThrough(points_at, steps);
    bool is_true = true;
    for (int i = 0; i < steps && is_true; ++i) {
      const double share = ShareAt(i + 0.45, steps);
      is_true =
          std::ranges::equal(rails, points_at(share), [&](const Rail& rail, const gp_Pnt& at) {
            return rail->Value(share).Distance(at) < kFitErrorMm;
          });
    }
    if (is_true) return rails;
  }
  throw Unsound("it cannot fit a spline");
}

std::vector<gp_Pnt> PolesOf(const Rail& rail) {
  return {rail->Poles().begin(), rail->Poles().end()};
}

}  // namespace

Handle(Geom_BSplineCurve)
    PolynomialThrough(const std::function<gp_Pnt(double share)>& point_at, int degree) {
  return RailsThrough([&](double share) { return std::vector{point_at(share)}; }, degree).front();
}

Handle(Geom_BSplineCurve) FittedCurve(const std::function<gp_Pnt(double share)>& point_at) {
  return FittedRails([&](double share) { return std::vector{point_at(share)}; }).front();
}

TopoDS_Face TracedFace(const Geom_BSplineCurve& section, const PointsAt& poles_at) {
  const std::vector<Rail> rails = FittedRails(poles_at);
  const Geom_BSplineCurve& first = *rails.front();
  TColgp_Array2OfPnt poles(1, section.NbPoles(), 1, first.NbPoles());
  TColStd_Array2OfReal weights(1, section.NbPoles(), 1, first.NbPoles());
  for (int row = 1; row <= section.NbPoles(); ++row) {
    for (int i = 1; i <= first.NbPoles(); ++i) {
      poles(row, i) = rails[row - 1]->Pole(i);
      weights(row, i) = section.Weight(row);
    }
  }
  const Handle(Geom_Surface) surface = new Geom_BSplineSurface(
      poles, weights, section.Knots(), first.Knots(), section.Multiplicities(),
      first.Multiplicities(), section.Degree(), first.Degree());
  return BRepBuilderAPI_MakeFace(surface, Precision::Confusion());
}

TopoDS_Face FittedFace(const std::function<gp_Pnt(double along, double up)>& point_at) {
  const Rail section = FittedRails([&](double along) {
                         return std::vector{point_at(along, 0), point_at(along, 1)};
                       }).front();
  return TracedFace(*section, [&](double up) {
    const auto level = [&](double along) { return std::vector{point_at(along, up)}; };
    return PolesOf(RailsThrough(level, section->NbPoles() - 1).front());
  });
}

TopoDS_Shape SolidWithin(const Shapes& faces) {
  TopTools_ListOfShape blocks;
  BOPTools_AlgoTools::MakeConnexityBlocks(Together(faces), TopAbs_EDGE, TopAbs_FACE, blocks);
  BRepBuilderAPI_MakeSolid solid;
  for (const TopoDS_Shape& block : blocks) {
    TopoDS_Shell shell;
    BRep_Builder().MakeShell(shell);
    for (const TopoDS_Face& face : FacesOf(block)) BRep_Builder().Add(shell, face);
    shell.Closed(true);
    solid.Add(shell);
  }
  return solid;
}

TopoDS_Shape SewnSolid(const Shapes& faces) {
  BRepBuilderAPI_Sewing sewing(10 * kSameMm);
  for (const TopoDS_Shape& face : faces) sewing.Add(face);
  sewing.Perform();
  Shapes shells = PartsOf(sewing.SewedShape(), TopAbs_SHELL);
  if (shells.empty() || sewing.NbFreeEdges() > 0) throw Unsound("its skin is not closed");
  const auto volume = [](const TopoDS_Shape& shell) {
    return RoughVolume(BRepBuilderAPI_MakeSolid(TopoDS::Shell(shell)));
  };
  // The largest shell is the outside, and any others are cavities.
  std::ranges::sort(shells, {},
                    [&](const TopoDS_Shape& shell) { return -std::abs(volume(shell)); });
  BRepBuilderAPI_MakeSolid solid;
  for (const TopoDS_Shape& shell : shells) {
    const bool is_outside = &shell == shells.data();
    solid.Add(TopoDS::Shell((volume(shell) > 0) == is_outside ? shell : shell.Reversed()));
  }
  return solid;
}

}  // namespace mechc::worker
