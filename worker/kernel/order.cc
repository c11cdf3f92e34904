#include "worker/kernel/order.h"

#include <algorithm>
#include <array>

#include <BRep_Builder.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>

#include "worker/kernel/analytic_face.h"

namespace mechc::worker {
namespace {

struct Placed {
  std::array<double, 4> key;
  TopoDS_Shape shape;
};

Placed Place(const TopoDS_Face& face, AnalyticFaces& analytic) {
  const auto [area, centre] = RoughAreaOf(face, analytic.Of(face));
  return {{Coarse(centre.Z()), Coarse(centre.Y()), Coarse(centre.X()), Coarse(area)}, face};
}

// Adds the parts to `whole` in sorted order. The whole takes the key of its first part.
Placed Fill(TopoDS_Shape whole, std::vector<Placed> parts) {
  std::ranges::sort(parts, {}, &Placed::key);
  for (const Placed& part : parts) BRep_Builder().Add(whole, part.shape);
  return {parts.at(0).key, whole};
}

Placed InOrderShell(const TopoDS_Shape& shell, AnalyticFaces& analytic) {
  std::vector<Placed> faces;
  for (const TopoDS_Face& face : FacesOf(shell)) faces.push_back(Place(face, analytic));
  TopoDS_Shell sorted;
  BRep_Builder().MakeShell(sorted);
  sorted.Closed(true);
  return Fill(sorted, std::move(faces));
}

}  // namespace

// The offset keeps the grid's steps away from round numbers, where noise would decide the order.
double Coarse(double value) {
  constexpr double kOffset = 0.377;
  constexpr double kStepsPerUnit = 1e4;
  return std::floor(value * kStepsPerUnit + kOffset);
}

TopoDS_Shape InOrder(const TopoDS_Shape& solids) {
  AnalyticFaces analytic;
  return InOrder(solids, analytic);
}

TopoDS_Shape InOrder(const TopoDS_Shape& solids, AnalyticFaces& analytic) {
  std::vector<Placed> sorted;
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    std::vector<Placed> shells;
    for (const TopoDS_Shape& shell : PartsOf(solid, TopAbs_SHELL))
      shells.push_back(InOrderShell(shell, analytic));
    TopoDS_Solid empty;
    BRep_Builder().MakeSolid(empty);
    sorted.push_back(Fill(empty, std::move(shells)));
  }
  return Fill(Together({}), std::move(sorted)).shape;
}

}  // namespace mechc::worker
