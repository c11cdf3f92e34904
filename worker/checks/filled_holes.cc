#include "worker/checks/filled_holes.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

constexpr double kLeastFillMm3 = 1e-6;

// Returns whether some of the filler lies where the hole removed material, and is still there.
bool IsFilled(const Fill& fill, const Body& finished) {
  const gp_Trsf hole_place = fill.place * fill.hollow.place;
  Shapes tools;
  for (const auto& [tool, bounds] : fill.hollow.tools)
    tools.push_back(Transformed(tool, hole_place));
  TopoDS_Shape plug = Transformed(fill.filler, fill.place);
  for (const Shapes& region :
       {tools, {Transformed(fill.hollow.stock, hole_place)}, {finished.shape()}}) {
    plug = Common({plug}, region);
    if (RoughVolume(plug) < kLeastFillMm3) return false;
  }
  return true;
}

}  // namespace

std::vector<Fill> PossibleFills(std::span<const Hollow> hollows, const std::string& filler_name,
                                const TopoDS_Shape& filler, std::span<const Bnd_Box> boxes) {
  std::vector<Fill> fills;
  for (Hollow hollow : hollows) {
    std::erase_if(hollow.tools, [&](const auto& tool) {
      const Bnd_Box bounds = tool.second.Transformed(hollow.place);
      return std::ranges::none_of(boxes, [&](const Bnd_Box& box) { return Overlap(bounds, box); });
    });
    if (!hollow.tools.empty()) fills.push_back({std::move(hollow), filler_name, filler});
  }
  return fills;
}

std::vector<Fill> PossibleFills(std::span<const Filler> fillers) {
  std::vector<Fill> fills;
  const auto is_plain = [](const Filler& filler) { return filler.hollows->empty(); };
  if (fillers.size() < 2 || std::ranges::all_of(fillers, is_plain)) return fills;
  std::vector<Bnd_Box> boxes;
  for (const Filler& filler : fillers) boxes.push_back(LooseBounds(filler.body->shape()));
  for (size_t drilled = 0; drilled < fillers.size(); ++drilled) {
    for (size_t other = 0; other < fillers.size(); ++other) {
      if (other == drilled || !Overlap(boxes[drilled], boxes[other])) continue;
      Append(PossibleFills(*fillers[drilled].hollows, fillers[other].name,
                           fillers[other].body->shape(), {&boxes[other], 1}),
             fills);
    }
  }
  return fills;
}

void WarnOfFilledHoles(const std::vector<Fill>& fills, const Body& finished, Warnings& warnings) {
  std::set<const part::Step*> warned;
  for (const Fill& fill : fills) {
    const part::Step* hole = fill.hollow.hole;
    if (warned.contains(hole)) continue;
    Announce(hole->path);
    if (!IsFilled(fill, finished)) continue;
    warned.insert(hole);
    Warn(hole->path, Reason::kHoleFilled,
         fmt::format("is a hole that {} fills, wholly or in part; to go through both, drill it in "
                     "the whole, after they are united",
                     fill.filler_name),
         warnings);
  }
}

}  // namespace mechc::worker
