#include "worker/blend/inlay.h"

#include <algorithm>

#include <BOPAlgo_Builder.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/blend/rolling.h"
#include "worker/checks/blend.h"
#include "worker/checks/crossings.h"
#include "worker/io/notices.h"
#include "worker/kernel/intersector.h"
#include "worker/kernel/skins.h"

namespace mechc::worker {

Body Inlaid(const Body& solid, const Blending& blending, const part::Step& maker) {
  Shapes skins = PartsOf(solid.shape(), TopAbs_SHELL);
  Shapes bands;
  for (const Hoop& hoop : HoopsAmong(blending.creases)) Append(RolledBand(hoop, blending), bands);
  Append(bands, skins);
  const Intersector crossings(skins, 2 * kSameMm, bands);
  BOPAlgo_Builder imprint;
  imprint.SetArguments(Listed(skins));
  imprint.PerformWithFiller(crossings);
  if (imprint.HasErrors()) throw Unsound("it cannot set a blend into its faces");

  TopTools_MapOfShape covered;
  for (const TopoDS_Shape& edge : blending.edges()) {
    covered.Add(edge);
    for (const TopoDS_Shape& piece : imprint.Modified(edge)) covered.Add(piece);
  }
  Shapes faces = PartsOf(imprint.Shape(), TopAbs_FACE);
  std::erase_if(faces, [&](const TopoDS_Shape& face) {
    return std::ranges::any_of(PartsOf(face, TopAbs_EDGE),
                               [&](const TopoDS_Shape& edge) { return covered.Contains(edge); });
  });
  Body blended = solid.Becoming(
      SolidWithin(faces), [&](const TopoDS_Shape& face) -> auto& { return imprint.Modified(face); },
      maker);
  CheckBlend({solid, blended, blending, maker, Fit::kConstructed});
  CheckNewFacesCrossNone(blended, maker);
  return blended;
}

}  // namespace mechc::worker
