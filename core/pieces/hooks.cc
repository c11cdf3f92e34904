#include "core/pieces/hooks.h"

#include <fmt/format.h>

#include "core/geometry/distance.h"

namespace mechc::pieces {
namespace {

constexpr double kHookStandoutMm = 3;
constexpr double kHookGapMm = 0.1;
// The search for hooks that miss each other gives up after this many tries.
constexpr int kMostTries = 10000;

// Returns how far a ray from a point inside the polygon goes before it leaves it.
double WayOut(const Polygon& outline, Point start, Point direction) {
  double nearest = kNoDistance;
  Point from = outline.back() - start;
  for (const Point corner : outline) {
    const Point to = corner - start;
    const double before = Cross(direction, from);
    const double after = Cross(direction, to);
    if ((before < 0) != (after < 0)) {
      const double distance = Dot(direction, from + (to - from) * (before / (before - after)));
      if (distance > 0) nearest = std::min(nearest, distance);
    }
    from = to;
  }
  return nearest;
}

// Tries each channel's choices in turn, and goes back when none is clear of those before it.
class HookSearch {
 public:
  HookSearch(std::vector<std::vector<Hook>> choices, const Values& values)
      : choices_(std::move(choices)), values_(values) {}

  bool Complete(std::vector<Hook>& chosen) {
    if (chosen.size() == choices_.size()) return true;
    for (const Hook& hook : choices_[chosen.size()]) {
      const Loop outline = hook.Outline(values_);
      const auto is_too_near = [&](const Hook& other) {
        return Distance(outline, other.Outline(values_), kHookGapMm) < kHookGapMm;
      };
      if (++tries_ > kMostTries || std::ranges::any_of(chosen, is_too_near)) continue;
      chosen.push_back(hook);
      if (Complete(chosen)) return true;
      chosen.pop_back();
    }
    return false;
  }

 private:
  std::vector<std::vector<Hook>> choices_;
  const Values& values_;
  int tries_ = 0;
};

}  // namespace

Loop Hook::Outline(const Values& values) const {
  const double half_width = values[kStrapWidth] / 2;
  const Box own{{-half_width, -values[kBundleCount] * values[kStrapThickness] / 2},
                {half_width, reach}};
  return Placed(LoopRound(own),
                [&](Point at) { return channel.centre - Left(toward) * at.x + toward * at.y; });
}

double BundleThickness(const Section& section) {
  const Values& values = section.resolved.values;
  return section.channels.empty() ? 0 : values[kBundleCount] * values[kStrapThickness];
}

std::optional<std::vector<Hook>> HooksFor(const Section& section,
                                          const std::function<bool(Point)>& is_caught) {
  const Polygon outline = Flatten(section.shape.outline, 0.01);
  const Point centroid = section.report.shell.centroid;
  const auto choices_for = [&](const Channel& channel) {
    std::vector<Hook> hooks;
    for (const Point toward : {Left(channel.along), -Left(channel.along)}) {
      const double reach = std::ceil(WayOut(outline, channel.centre, toward) + kHookStandoutMm);
      if (is_caught(channel.centre + toward * (reach - 1)))
        hooks.push_back({channel, toward, reach});
    }
    // The shorter hook comes first, and then the one that points away from the middle.
    const auto rank = [&](const Hook& hook) {
      return std::pair(hook.reach, Dot(hook.toward, channel.centre - centroid) < -kNothingMm);
    };
    if (hooks.size() == 2 && rank(hooks[1]) < rank(hooks[0])) std::swap(hooks[0], hooks[1]);
    return hooks;
  };
  std::vector<Hook> chosen;
  HookSearch search(Mapped(section.channels, choices_for), section.resolved.values);
  return search.Complete(chosen) ? std::optional(chosen) : std::nullopt;
}

Piece StrapPiece(const Member& member, double member_length, double reach, int layer) {
  const Values& values = member.section.resolved.values;
  const double width = values[kStrapWidth];
  const double thickness = values[kStrapThickness];
  const double inside = BundleThickness(member.section) / 2 - layer * thickness;
  const double start = -layer * thickness;
  const double end = member_length - start;
  const Polygon side_view{{inside - thickness, start - thickness},
                          {reach, start - thickness},
                          {reach, start},
                          {inside, start},
                          {inside, end},
                          {reach, end},
                          {reach, end + thickness},
                          {inside - thickness, end + thickness}};
  const double hook = reach - inside + thickness - start;
  const double length = member_length + 2 * hook;
  const auto write = [side_view, width](const std::string& /*label*/, HistoryWriter& writer) {
    const Axes side = frame::AxesAlong({}, frame::kWorld.z, frame::kWorld.x);
    writer.Add({side, SharpLoop(side_view), -width / 2, width / 2});
  };
  return {.kind = Piece::kStrap,
          .description =
              fmt::format("{} strap {:g} x {:g} mm", member.StrapMaterial().name, width, thickness),
          .material = member.StrapMaterial(),
          .volume_mm3 = width * thickness * length,
          .write = write,
          .length_mm = length,
          .hook_mm = hook};
}

}  // namespace mechc::pieces
