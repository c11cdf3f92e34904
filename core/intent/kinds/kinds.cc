#include "core/intent/kinds/kinds.h"

#include <algorithm>

namespace mechc::part {
namespace {

std::vector<StepKind> SolidKinds() {
  return Sharing(Joined(PlacementParams(), {BooleanParam()}),
                 Joined(PrimitiveKinds(), {ThreadKind(), ExtrudeKind(), RevolveKind(), LoftKind(),
                                           SweepKind(), ImportKind()}));
}

}  // namespace

const std::vector<SketchKind>& SketchKinds() {
  static const auto kinds = Sharing(
      Joined(PlaneParams(),
             {Flag("from_centroid", "If true, u and v count from the face's centroid.", false),
              Coordinate("u", "Its centre or origin lies this many mm along u.").Or(0.0),
              Coordinate("v", "Its centre or origin lies this many mm along v.").Or(0.0),
              Angle("angle_deg", "It is turned this many degrees about that point, from +u to +v.",
                    -360, 360)
                  .Or(0.0),
              Coordinate("grow",
                         "It is offset outward by this many mm, which rounds its outer corners. A "
                         "negative value shrinks it.")
                  .Or(0.0)}),
      Joined(FigureKinds(), {PolygonKind(), PathKind(), CombinationKind(), LetteringKind(),
                             SectionKind(), DrawingKind()}));
  return kinds;
}

const std::vector<StepKind>& FeatureKinds() {
  static const auto kinds = [] {
    constexpr std::array kNames{"box", "cylinder", "sphere", "extrude", "revolve", "loft"};
    std::vector<StepKind> rows = SolidKinds();
    std::erase_if(rows, [&](const Kind& row) { return std::ranges::count(kNames, row.name) == 0; });
    return rows;
  }();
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
    for (const std::vector<StepKind>& rows :
         {SolidKinds(),
          {HoleKind()},
          FinishKinds(),
          {DraftKind(), PatternKind(/*takes_of=*/true), MirrorKind()},
          BodyKinds()}) {
      all = Joined(std::move(all), rows);
    }
    return all;
  }();
  return kinds;
}

}  // namespace mechc::part
