#include "core/intent/kinds/kinds.h"

namespace mechc::part {

const std::vector<StepKind>& FeatureKinds() {
  static const auto kinds = SolidKinds();
  return kinds;
}

const std::vector<StepKind>& ModifierKinds() {
  static const auto kinds =
      Joined(Joined({HoleKind()}, FinishKinds()), {PatternKind(/*takes_of=*/false)});
  return kinds;
}

const std::vector<StepKind>& StepKinds() {
  static const auto kinds = [] {
    std::vector<StepKind> all;
    for (const std::vector<StepKind>& rows : {SolidKinds(),
                                              {HoleKind()},
                                              FinishKinds(),
                                              {PatternKind(/*takes_of=*/true), MirrorKind()},
                                              BodyKinds()}) {
      all = Joined(std::move(all), rows);
    }
    return all;
  }();
  return kinds;
}

}  // namespace mechc::part
