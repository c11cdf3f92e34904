#include "core/section/layout.h"

namespace mechc {

std::array<Point, 4> Channel::Rectangle(double width, double height) const {
  const Point u = along * (width / 2);
  const Point v = Left(along) * (height / 2);
  return {centre - u + v, centre + u + v, centre + u - v, centre - u - v};
}

std::vector<Loop> ChannelLoops(const Values& values, const std::vector<Channel>& channels) {
  const Strip strip(values);
  return Mapped(channels, [&](const Channel& channel) {
    return SharpLoop(channel.Rectangle(strip.channel_width, strip.channel_height));
  });
}

Strip::Strip(const Values& values)
    : channel_width(values[kStrapWidth] + 2 * values[kEdgeClearance]),
      channel_height(values[kBundleCount] * values[kStrapThickness] + 2 * values[kClearance]),
      thickness(channel_height + 2 * values[kWall]),
      edge_wall(values[kEdgeWall]),
      web(values[kWeb]) {}

double Strip::Mitre(double angle) const {
  const auto [cos, sin] = Direction(angle / 2);
  return (web / 2 + channel_height / 2 * cos) / sin;
}

double Strip::Butt(double angle) const {
  const auto [cos, sin] = Direction(angle);
  return (web + channel_height / 2 * (1 + cos)) / sin;
}

Point Strip::Crotch(Point joint, Point right, Point left) const {
  return joint + (right + left) * (thickness / 2 / Cross(right, left));
}

Polygon Strip::BoreWithin(const Polygon& centrelines) const {
  const size_t count = centrelines.size();
  Polygon bore(count);
  for (size_t i = 0; i < count; ++i) {
    const Point to_next = centrelines[(i + 1) % count] - centrelines[i];
    const Point to_previous = centrelines[(i + count - 1) % count] - centrelines[i];
    bore[count - 1 - i] = Crotch(centrelines[i], Unit(to_next), Unit(to_previous));
  }
  return bore;
}

void Strip::AddLimb(Point start, Point direction, double length, Layout& layout) const {
  const Point tip = start + direction * length;
  const Point to_face = Left(direction) * (thickness / 2);
  constexpr size_t kUsualCorners = 24;
  constexpr size_t kUsualChannels = 8;
  layout.outline.reserve(kUsualCorners);
  layout.channels.reserve(kUsualChannels);
  layout.outline.insert(layout.outline.end(), {tip - to_face, tip + to_face});
  layout.channels.push_back({tip - direction * (edge_wall + channel_width / 2), direction});
}

}  // namespace mechc
