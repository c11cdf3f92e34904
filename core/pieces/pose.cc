#include "core/pieces/pose.h"

#include <algorithm>
#include <tuple>

#include "core/geometry/box.h"
#include "core/geometry/mapped.h"

namespace mechc::pieces {
namespace {

// A face whose normal points down by more than this overhangs by more than 45 degrees.
constexpr double kMostDownward = std::numbers::sqrt2 / 2 + 1e-6;
// A support costs as much as its volume, and this much more height for the scar that it leaves.
constexpr double kScarMm = 2;

Pose PoseIn(std::span<const Xyz> points, const Axes& axes) {
  Box plan;
  Box heights;
  for (const Xyz point : points) {
    const auto [x, y, z] = frame::DirectionIn(axes, point);
    plan.Include(Point{x, y});
    heights.Include(Point{z, 0});
  }
  return {{frame::DirectionFrom(axes, Xyz{plan.min.x, plan.min.y, heights.min.x}), axes.x, axes.y,
           axes.z},
          {plan.Size().x, plan.Size().y, heights.Size().x}};
}

struct Lie {
  Xyz up;
  double area_on_bed = 0;
  double support = 0;
};

Lie LieOn(Xyz down, std::span<const Xyz> points, std::span<const Facet> facets) {
  const double bed = std::ranges::max(points, {}, [&](Xyz at) { return at.Dot(down); }).Dot(down);
  Lie lie{down * -1};
  for (const auto& [normal, centre, area] : facets) {
    const double height = bed - centre.Dot(down);
    if (height < kNothingMm) {
      lie.area_on_bed += area;
    } else if (normal.Dot(down) > kMostDownward) {
      lie.support += area * normal.Dot(down) * (height + kScarMm);
    }
  }
  return lie;
}

// Returns axes with this z. Their x is that of the piece, or its y, as nearly as it can be.
Axes Upright(Xyz up) {
  const Xyz across = std::abs(up.x) < 0.9 ? frame::kWorld.x : frame::kWorld.y;
  return frame::AxesAlong({}, up.Cross(across).Unit(), up);
}

}  // namespace

double Pose::Fill(const Bed& printer) const {
  return printer ? std::max({size.x / printer->x, size.y / printer->y, size.z / printer->z}) : 0;
}

Pose Standing(std::span<const Xyz> points, const Axes& upright, const Bed& bed) {
  Pose best = PoseIn(points, upright);
  for (int step = 0; step < 180 && !best.Fits(bed); ++step) {
    const Pose turned = PoseIn(points, frame::TurnedAboutZ(upright, 90 + step));
    if (turned.Fill(bed) < best.Fill(bed)) best = turned;
  }
  return best;
}

Pose WithLeastSupport(std::span<const Xyz> points, std::span<const Facet> facets, const Bed& bed) {
  std::vector<Lie> lies =
      Mapped(facets, [&](const Facet& facet) { return LieOn(facet.normal, points, facets); });
  // A piece that would balance on an edge needs support whatever its slopes.
  std::ranges::sort(lies, {}, [](const Lie& lie) {
    return std::tuple(lie.area_on_bed == 0, std::round(lie.support), -std::round(lie.area_on_bed),
                      lie.up.x, lie.up.y, lie.up.z);
  });
  Pose best;
  for (const Lie& lie : lies) {
    Pose pose = Standing(points, Upright(lie.up), bed);
    pose.needs_support = lie.support > 0 || lie.area_on_bed == 0;
    if (pose.Fits(bed)) return pose;
    if (&lie == &lies.front() || pose.Fill(bed) < best.Fill(bed)) best = pose;
  }
  return best;
}

}  // namespace mechc::pieces
