#include "worker/checks/warnings.h"

#include <map>
#include <set>

#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>

#include "core/export/decimal.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"

namespace mechc::worker {
namespace {

constexpr double kLeastFillMm3 = 1e-6;

// Whether some of the filler lies where the hole removed material, and is still there in the whole.
bool Fills(const Body& filler, const Bnd_Box& filler_bounds, const Hollow& hollow,
           const Body& whole) {
  Shapes near;
  for (const TopoDS_Shape& tool : hollow.tools) {
    if (Overlap(LooseBounds(tool), filler_bounds)) near.push_back(tool);
  }
  if (near.empty()) return false;
  TopoDS_Shape fill = filler.shape();
  for (const Shapes& region : {near, {hollow.stock}, {whole.shape()}}) {
    fill = Common({fill}, region);
    if (RoughVolume(fill) < kLeastFillMm3) return false;
  }
  return true;
}

}  // namespace

void Warn(const std::string& path, Reason reason, std::string_view what, Warnings& warnings) {
  v1::Warning& warning = *warnings.Add();
  warning.set_reason(std::string(Code(reason)));
  warning.set_parameter(path);
  warning.set_message(fmt::format("{} {}", path, what));
}

void WarnOfFilledHoles(const part::Plan& plan, const std::vector<Body>& bodies,
                       const std::vector<std::vector<Hollow>>& hollows, const Body& whole,
                       Warnings& warnings) {
  std::map<size_t, Bnd_Box> added;
  if (bodies.size() == 1) return;
  for (size_t i = 0; i < bodies.size(); ++i) {
    if (plan.features[i].operation == part::Operation::kAdd)
      added[i] = LooseBounds(bodies[i].shape());
  }
  std::set<const part::Step*> warned;
  for (const auto& [drilled, drilled_bounds] : added) {
    for (const auto& [filler, filler_bounds] : added) {
      if (filler == drilled || !Overlap(drilled_bounds, filler_bounds)) continue;
      for (const Hollow& hollow : hollows[drilled]) {
        if (warned.contains(hollow.hole)) continue;
        Announce(hollow.hole->path);
        if (!Fills(bodies[filler], filler_bounds, hollow, whole)) continue;
        warned.insert(hollow.hole);
        Warn(hollow.hole->path, Reason::kHoleFilled,
             fmt::format("is a hole that {} fills, wholly or in part; with no target, it would be "
                         "drilled through both",
                         plan.features[filler].step.path),
             warnings);
      }
    }
  }
}

void WarnOfPieces(const Body& whole, Warnings& warnings) {
  const Shapes solids = PartsOf(whole.shape(), TopAbs_SOLID);
  if (solids.size() > 1) {
    Warn("features", Reason::kSeveralSolids,
         fmt::format("give {} separate solids, and not one", solids.size()), warnings);
  }
  std::map<std::string, std::pair<int, double>> cavities;  // Their count and volume, by maker.
  for (const TopoDS_Shape& solid : solids) {
    const Shapes skins = PartsOf(solid, TopAbs_SHELL);
    if (skins.size() == 1) continue;
    for (const TopoDS_Shape& skin : skins) {
      GProp_GProps enclosed;
      BRepGProp::VolumeProperties(skin, enclosed);
      if (enclosed.Mass() > 0) continue;
      auto& [count, volume] = cavities[MakersOf(PartsOf(skin, TopAbs_FACE), whole).back()->path];
      ++count;
      volume -= enclosed.Mass();
    }
  }
  for (const auto& [path, tally] : cavities) {
    const auto [count, volume] = tally;
    Warn(path, Reason::kSealedCavity,
         fmt::format("leaves {} of {} mm3",
                     count == 1 ? "a sealed cavity" : fmt::format("{} sealed cavities", count),
                     Decimal(volume, 3)),
         warnings);
  }
}

}  // namespace mechc::worker
