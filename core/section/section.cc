#include "core/section/section.h"

#include "core/section/composite/build.h"
#include "core/section/custom/finish.h"
#include "core/section/radii.h"
#include "core/section/sizes.h"
#include "core/section/standard/plain_profiles.h"

namespace mechc {
namespace {

std::optional<Section> BuildFromCatalogue(Specification& spec, Rejection& rejection) {
  ResolveSizes(spec, rejection);
  if (!rejection.empty()) return std::nullopt;

  Layout layout = spec.profile->lay_out(spec.values);
  std::optional<RoundedShape> rounded = ApplyRadii(spec, layout, rejection);
  if (!rounded) return std::nullopt;
  Report report = MeasureSection(spec, layout, *rounded);
  return Section{spec, std::move(layout.channels), std::move(rounded->shape), std::move(report)};
}

std::optional<Section> BuildCustom(const Specification& spec, const custom::Drawing& drawing,
                                   Rejection& rejection, const Checkpoint& checkpoint) {
  std::optional<custom::SharpShape> sharp =
      custom::SharpShapeOf(drawing, spec, rejection, checkpoint);
  if (!sharp) return std::nullopt;

  std::vector<Channel> channels = Mapped(drawing.channels, [](const custom::DrawnChannel& drawn) {
    return Channel{drawn.centre, Direction(std::fmod(drawn.angle_deg, 360))};
  });
  auto finished = custom::Finish(drawing, *sharp, spec, channels, rejection, checkpoint);
  if (!finished) return std::nullopt;
  Report report = MeasureSection(spec.values, channels, finished->shape, finished->thinnest);
  return Section{spec, std::move(channels), std::move(finished->shape), std::move(report),
                 std::move(sharp)};
}

}  // namespace

std::optional<Section> BuildSection(const SectionRequest& request, Rejection& rejection,
                                    const Checkpoint& checkpoint) {
  std::optional<Specification> spec = Specify(request, rejection);
  if (!spec) return std::nullopt;
  if (spec->profile->is_plain) return BuildPlain(*spec, rejection, checkpoint);
  if (request.custom && request.custom->IsComposite()) {
    return custom::BuildComposite(*spec, *request.custom, rejection, checkpoint);
  }
  return request.custom ? BuildCustom(*spec, *request.custom, rejection, checkpoint)
                        : BuildFromCatalogue(*spec, rejection);
}

}  // namespace mechc
