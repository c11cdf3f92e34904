#include "core/sketch/hull.h"

#include <algorithm>

#include "core/geometry/arcs.h"

namespace mechc::part {
namespace {

Point AtAngle(double radians) { return {std::cos(radians), std::sin(radians)}; }

// Returns the angles of the outward normals of all the lines that touch two of the discs.
std::vector<double> TangentAngles(std::span<const Disc> discs) {
  std::vector<double> angles;
  for (const Disc& one : discs) {
    for (const Disc& other : discs) {
      const Point between = other.centre - one.centre;
      if (Length(between) <= std::abs(one.radius - other.radius) + kShortestCadEdgeMm) continue;
      const double angle =
          AngleFrom({1, 0}, between) - std::acos((one.radius - other.radius) / Length(between));
      angles.push_back(std::remainder(angle, kWholeTurn));
    }
  }
  std::ranges::sort(angles);
  return angles;
}

}  // namespace

Loop HullOf(std::span<const Disc> discs) {
  const auto outermost = [&](double angle) {
    return &*std::ranges::max_element(discs, {}, [way = AtAngle(angle)](const Disc& disc) {
      return Dot(disc.centre, way) + disc.radius;
    });
  };
  // Each disc is the outermost from its angle up to that of the next.
  std::vector<std::pair<const Disc*, double>> reigns;
  const std::vector<double> angles = TangentAngles(discs);
  for (size_t i = 0; i < angles.size(); ++i) {
    const double next = i + 1 < angles.size() ? angles[i + 1] : angles.front() + kWholeTurn;
    if (next - angles[i] < kToleranceMm) continue;
    const Disc* disc = outermost((angles[i] + next) / 2);
    if (reigns.empty() || reigns.back().first != disc) reigns.emplace_back(disc, angles[i]);
  }
  if (reigns.size() > 1 && reigns.front().first == reigns.back().first)
    reigns.erase(reigns.begin());
  if (reigns.size() < 2) {
    const auto [centre, radius] = std::ranges::max(discs, {}, &Disc::radius);
    return radius > 0 ? WithShortArcs(Path{WholeCircle(centre, radius)}) : Loop();
  }

  const auto rim = [](const Disc* disc, double angle) {
    return disc->centre + AtAngle(angle) * disc->radius;
  };
  Loop loop;
  for (size_t i = 0; i < reigns.size(); ++i) {
    const auto [disc, from] = reigns[i];
    const auto [next, to] = reigns[(i + 1) % reigns.size()];
    if (disc->radius > 0) {
      AppendShortArcs({rim(disc, from), rim(disc, to), disc->centre, disc->radius,
                       to - from + (to < from ? kWholeTurn : 0)},
                      loop);
    }
    loop.push_back({rim(disc, to), rim(next, to)});
  }
  return loop;
}

}  // namespace mechc::part
