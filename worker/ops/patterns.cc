#include "worker/ops/patterns.h"

#include <gp_Ax1.hxx>

#include "worker/kernel/shapes.h"

namespace mechc::worker {
namespace {

gp_Trsf Move(const part::Pattern& pattern, int steps) {
  const double amount = steps * pattern.pitch.value;
  gp_Trsf move;
  if (pattern.is_circular) {
    move.SetRotation(gp_Ax1(gp::Origin(), Along(pattern.axis)),
                     Radians(std::remainder(amount, 360)));
  } else {
    move.SetTranslation(gp_Vec(Along(pattern.axis)) * amount);
  }
  return move;
}

}  // namespace

std::vector<Instance> Instances(const part::Step& step,
                                const std::vector<part::Pattern>& patterns) {
  std::vector<Instance> all{{{}, &step}};
  std::vector<std::vector<gp_Trsf>> held;
  for (const part::Pattern& pattern : patterns) {
    const std::vector<gp_Trsf> originals = pattern.of ? held[*pattern.of] : std::vector{gp_Trsf()};
    held.push_back(originals);
    for (int steps = 1; steps < pattern.count.value; ++steps) {
      for (const gp_Trsf& original : originals) {
        held.back().push_back(Move(pattern, steps) * original);
        all.push_back({held.back().back(), &pattern.step});
      }
    }
  }
  return all;
}

}  // namespace mechc::worker
