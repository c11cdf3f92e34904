#include "worker/blend/by_kernel.h"

#include <algorithm>

#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/blend/rings.h"
#include "worker/checks/contours.h"
#include "worker/checks/crossings.h"
#include "worker/io/notices.h"
#include "worker/kernel/refit.h"

namespace mechc::worker {
namespace {

void AddEdge(const Crease& crease, std::array<double, 2> sizes, BRepFilletAPI_MakeFillet& kernel) {
  kernel.Add(sizes[0], crease.edge);
}

void AddEdge(const Crease& crease, std::array<double, 2> sizes, BRepFilletAPI_MakeChamfer& kernel) {
  if (sizes[0] == sizes[1]) return kernel.Add(sizes[0], crease.edge);
  kernel.Add(sizes[0], sizes[1], crease.edge, crease.one);
}

// Returns the blending with every crease that the kernel has taken.
Blending AsTaken(const Blending& blending, const BRepFilletAPI_LocalOperation& kernel,
                 const TopoDS_Shape& solid) {
  Blending taken = WithTangentEdges(blending, solid);
  TopTools_MapOfShape listed;
  for (const Crease& crease : taken.creases) listed.Add(crease.edge);
  std::ranges::copy_if(CreasesOf(solid), std::back_inserter(taken.creases),
                       [&](const Crease& crease) { return !listed.Contains(crease.edge); });
  std::erase_if(taken.creases,
                [&](const Crease& crease) { return kernel.Contour(crease.edge) == 0; });
  return taken;
}

template <typename Kernel>
Body BlendedWith(const Body& solid, const Blending& blending, Fit fit, const part::Step& maker) {
  const TopoDS_Shape sharp = PartsOf(solid.shape(), TopAbs_SOLID).front();
  StoreFlatPcurves(sharp);
  TopTools_IndexedMapOfShape places;
  TopExp::MapShapes(sharp, TopAbs_EDGE, places);
  std::vector<Crease> creases = blending.creases;
  // The kernel's result depends on the order of the edges, and a script gives them in this one.
  std::ranges::sort(creases, {},
                    [&](const Crease& crease) { return places.FindIndex(crease.edge); });
  Kernel kernel(sharp);
  for (Crease crease : creases) {
    crease.edge = TopoDS::Edge(places(places.FindIndex(crease.edge)));
    AddEdge(crease, blending.sizes, kernel);
  }
  if (const std::optional<std::string> fault = ContourFault(kernel, blending.edges()))
    throw WrongEdges(*fault);

  const Blending taken = AsTaken(blending, kernel, sharp);
  const auto checked = [&](Fit each) {
    Body blended = solid.Becoming(
        kernel.Shape(), [&](const TopoDS_Shape& face) -> auto& { return kernel.Modified(face); },
        maker);
    CheckBlend({solid, blended, taken, maker, each,
                [&](const TopoDS_Shape& vertex) -> auto& { return kernel.Generated(vertex);
  }
});
return blended;
};
kernel.Build();
if (!kernel.IsDone()) throw Unsound("it cannot blend the edges");
std::optional<Body> blended = UnlessUnsound([&] { return checked(std::min(fit, Fit::kFitted)); });
if (!blended) {
  // At a shallow corner, the kernel does not trim the two blends to where they cross.
  RefitStrayEdges(kernel.Shape());
  blended = checked(fit);
}
CheckNewFacesCrossNone(*blended, maker);
return *blended;
}

Body BlendedSolid(const Body& solid, const Blending& blending, Fit fit, const part::Step& maker) {
  if (blending.creases.empty()) return solid;
  return blending.is_chamfer ? BlendedWith<BRepFilletAPI_MakeChamfer>(solid, blending, fit, maker)
                             : BlendedWith<BRepFilletAPI_MakeFillet>(solid, blending, fit, maker);
}

// The other edges are blended first, and the rings must then still have room.
std::optional<Body> WithRingsApart(const Body& solid, const Blending& blending, Fit fit,
                                   const part::Step& maker) {
  constexpr size_t kFewestRings = 8;
  Blending rings{blending.is_chamfer, blending.sizes, RingsWithRoom(blending)};
  if (rings.creases.size() < kFewestRings) return std::nullopt;
  const Blending others = blending.Without(rings.edges());
  return UnlessUnsound([&] {
    const Body rest = BlendedSolid(solid, others, fit, maker);
    if (!others.creases.empty()) {
      rings = rings.CarriedTo(rest.shape());
      if (RingsWithRoom(rings).size() < rings.creases.size()) throw Unsound("its blends meet");
    }
    return WithRingsBlended(rest, rings, maker);
  });
}

}  // namespace

// This works solid by solid, since the kernel takes far longer over several at once.
Body BlendedByKernel(const Body& body, const Blending& blending, Fit fit, const part::Step& maker) {
  return Body::Gathered(Mapped(body.Solids(), [&](const Body& solid) {
    const Blending own = blending.Within(solid.shape());
    const std::optional<Body> quick = WithRingsApart(solid, own, fit, maker);
    return quick ? *quick : BlendedSolid(solid, own, fit, maker);
  }));
}

}  // namespace mechc::worker
