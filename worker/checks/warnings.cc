#include "worker/checks/warnings.h"

#include <map>

#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>

#include "core/export/decimal.h"
#include "core/rejection/names.h"
#include "worker/checks/regions.h"

namespace mechc::worker {
namespace {

void WarnOfCavities(const Body& body, Warnings& warnings) {
  std::map<std::string, std::pair<int, double>>
      cavities;  // This has their count and volume, by maker.
  for (const TopoDS_Shape& solid : PartsOf(body.shape(), TopAbs_SOLID)) {
    const Shapes skins = PartsOf(solid, TopAbs_SHELL);
    if (skins.size() == 1) continue;
    for (const TopoDS_Shape& skin : skins) {
      GProp_GProps enclosed;
      BRepGProp::VolumeProperties(skin, enclosed);
      if (enclosed.Mass() > 0) continue;
      auto& [count, volume] = cavities[MakersOf(PartsOf(skin, TopAbs_FACE), body).back()->path];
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

void WarnOfOverlaps(const part::History& history, const std::vector<Body>& bodies,
                    Warnings& warnings) {
  if (bodies.size() == 1) return;
  const auto name = [&](size_t i) { return Quoted(history.bodies[history.results[i]]); };
  std::vector<IndexedBody> indexed(bodies.begin(), bodies.end());
  for (size_t later = 1; later < bodies.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      if (!HasVolume({{.inside = {&indexed[earlier], &indexed[later]}}})) continue;
      Warn(history.steps_path, Reason::kBodiesOverlap,
           fmt::format("leave the bodies {} and {} overlapping, and the report counts that space "
                       "twice; combine them, or cut one from the other with keep",
                       name(earlier), name(later)),
           warnings);
      break;
    }
  }
}

}  // namespace

void Warn(const std::string& path, Reason reason, std::string_view what, Warnings& warnings) {
  v1::Warning& warning = *warnings.Add();
  warning.set_reason(std::string(Code(reason)));
  warning.set_parameter(path);
  warning.set_message(fmt::format("{} {}", path, what));
}

void WarnOfPieces(const part::History& history, const std::vector<Body>& bodies,
                  Warnings& warnings) {
  for (size_t i = 0; i < bodies.size(); ++i) {
    if (const int count = bodies[i].shape().NbChildren(); count > 1) {
      const std::string whose = "the body " + Quoted(history.bodies[history.results[i]]) + " ";
      Warn(history.steps_path, Reason::kSeveralSolids,
           fmt::format("give {}{} separate solids, and not one", history.IsAssembly() ? whose : "",
                       count),
           warnings);
    }
    WarnOfCavities(bodies[i], warnings);
  }
  WarnOfOverlaps(history, bodies, warnings);
}

}  // namespace mechc::worker
