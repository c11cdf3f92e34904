#include "core/section/report.h"

#include <algorithm>

#include "core/section/walls.h"

namespace mechc {
namespace {

Inertia StrapInertia(const Values& values, const Layout& layout) {
  const double height = values[kBundleCount] * values[kStrapThickness];
  Moments moments;
  for (const Channel& channel : layout.channels) {
    auto bundle = channel.Rectangle(values[kStrapWidth], height);
    std::ranges::reverse(bundle);  // A body, not a hole.
    moments += MomentsOf(SharpLoop(bundle));
  }
  return AboutCentroid(moments);
}

std::vector<NamedValue> Extras(const Profile& profile, const Layout& layout, double web) {
  std::vector<NamedValue> extras;
  extras.reserve(profile.extras.size());
  for (const double value : layout.extras) {
    extras.push_back({profile.extras[extras.size()].name, value});
  }
  extras.push_back({profile.extras.back().name, web});
  return extras;
}

void AddBendingFigures(const Box& bounds, Report& report) {
  const Inertia& shell = report.shell;
  const Point below = shell.centroid - bounds.min;
  const Point above = bounds.max - shell.centroid;
  report.principal = PrincipalAxesOf(shell);
  report.section_modulus = {shell.ixx / std::max(below.y, above.y),
                            shell.iyy / std::max(below.x, above.x)};
  report.gyration_radius = {std::sqrt(shell.ixx / shell.area), std::sqrt(shell.iyy / shell.area)};
  report.least_gyration_radius = std::sqrt(report.principal.minor / shell.area);
}

}  // namespace

Report Measure(const Specification& spec, const Layout& layout, const RoundedShape& rounded) {
  const Shape& shape = rounded.shape;
  const Box bounds = Bounds(shape.outline);
  const double web = Web(shape);
  Report report{.envelope = bounds.Size(),
                .min_wall = InnerWall(shape, std::min(rounded.outer_wall, web)),
                .channels = static_cast<int>(shape.channels.size()),
                .bundle_count = static_cast<int>(spec.values[kBundleCount]),
                .straps = StrapInertia(spec.values, layout),
                .extras = Extras(*spec.profile, layout, web)};

  Moments material;
  shape.ForEachLoop([&](const Loop& loop) {
    const Moments moments = MomentsOf(loop);
    material += moments;
    report.perimeter += Perimeter(loop);
    // Loops do not touch, so each that runs counter-clockwise bounds a body of its own.
    if (moments.area > 0) ++report.parts;
  });
  report.shell = AboutCentroid(material);
  AddBendingFigures(bounds, report);
  return report;
}

}  // namespace mechc
