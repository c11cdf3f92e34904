#include "core/history/history.h"

namespace mechc::part {

std::vector<size_t> SketchesOf(const Step& step) {
  if (const auto* extrude = ShapeOf<Extrude>(step)) return {extrude->sketch};
  if (const auto* revolve = ShapeOf<Revolve>(step)) return {revolve->sketch};
  if (const auto* loft = ShapeOf<Loft>(step)) return loft->sketches;
  const auto* sweep = ShapeOf<Sweep>(step);
  if (sweep == nullptr) return {};
  const auto* along = std::get_if<Sweep::AlongSketch>(&sweep->path);
  return along != nullptr ? std::vector{sweep->sketch, along->sketch} : std::vector{sweep->sketch};
}

}  // namespace mechc::part
