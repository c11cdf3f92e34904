#include "core/section/report.h"

#include <algorithm>

#include "core/section/walls.h"

namespace mechc {
namespace {

Inertia StrapInertia(const Values& values, const std::vector<Channel>& channels, Point origin) {
  if (channels.empty()) return {};
  const double width = values[kStrapWidth];
  const double height = values[kBundleCount] * values[kStrapThickness];
  const double area = width * height;
  const double along = area * width * width / 12;
  const double across = area * height * height / 12;
  Moments moments;
  for (const Channel& channel : channels) {
    const auto [cos, sin] = channel.along;
    const auto [x, y] = channel.centre - origin;
    moments += {.area = area,
                .x = area * x,
                .y = area * y,
                .xx = area * x * x + along * cos * cos + across * sin * sin,
                .yy = area * y * y + along * sin * sin + across * cos * cos,
                .xy = area * x * y + (along - across) * cos * sin};
  }
  return AboutCentroid(moments, origin);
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

Report MeasureSection(const Values& values, const std::vector<Channel>& channels,
                      const Shape& shape, double least_wall) {
  const Box bounds = Bounds(shape);
  // Moments about a far origin would lose the digits of a small shape, so a near one is used.
  const Point origin{std::clamp(0.0, bounds.min.x, bounds.max.x),
                     std::clamp(0.0, bounds.min.y, bounds.max.y)};
  Report report{.envelope = bounds.Size(),
                .channels = static_cast<int>(channels.size()),
                .bundle_count = static_cast<int>(values[kBundleCount]),
                .straps = StrapInertia(values, channels, origin)};
  if (std::isfinite(least_wall)) report.min_wall = least_wall;

  Moments material;
  shape.ForEachLoop([&](const Loop& loop) {
    const Moments moments = MomentsOf(loop, origin);
    material += moments;
    report.perimeter += Perimeter(loop);
    // Loops do not touch, so each that runs counter-clockwise bounds a body of its own.
    if (moments.area > 0) ++report.parts;
  });
  report.shell = AboutCentroid(material, origin);
  AddBendingFigures(bounds, report);
  return report;
}

Report MeasureSection(const Specification& spec, const Layout& layout,
                      const RoundedShape& rounded) {
  const double web = Web(rounded.shape);
  Report report = MeasureSection(spec.values, layout.channels, rounded.shape,
                                 InnerWall(rounded.shape, std::min(rounded.outer_wall, web)));
  report.extras = Extras(*spec.profile, layout, web);
  return report;
}

}  // namespace mechc
