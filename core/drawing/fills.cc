#include "core/drawing/fills.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/rejection/limits.h"

namespace mechc::drawing {
namespace {

// Returns the look of the last element that fills a place which lies within just these outlines.
Look TopFillWithin(const std::vector<const Outline*>& outlines) {
  std::map<size_t, int> windings;
  for (const Outline* outline : outlines) windings[outline->look.element] += outline->winding;
  Look top;
  for (const Outline* outline : outlines) {
    const Look& look = outline->look;
    const int winding = windings[look.element];
    const bool is_filled = !look.fill.empty() && (look.is_even_odd ? winding % 2 : winding) != 0;
    if (is_filled && look.element > top.element) top = look;
  }
  return top;
}

// Returns whether two paints that are spelt differently are sure to look different.
bool AreDistinct(std::string_view a, std::string_view b) {
  const auto is_plain = [](std::string_view paint) {
    return paint.starts_with('#') && paint.size() == kWhite.size();
  };
  return a.empty() || b.empty() || a == kWhite || b == kWhite || (is_plain(a) && is_plain(b));
}

[[noreturn]] void RefuseUnclearFill(const Outline& outline, std::string_view why) {
  const Point place = outline.loop.front().from;
  Refuse(
      Reason::kAmbiguous,
      fmt::format("has an outline at {}{} that {}, so it is not clear whether it is a hole; draw "
                  "a hole last and in white, or unite the shapes",
                  Printable(place), OnLayer(outline.layer), why),
      place);
}

}  // namespace

bool AreOnePaint(const Outline& a, const Outline& b) {
  return a.look.is_alone && b.look.is_alone && !a.look.fill.empty() && a.look.fill == b.look.fill;
}

bool IsCovered(const Surroundings& surroundings) {
  const auto& [same, around, touching] = surroundings;
  const Outline& own = *same.front();
  std::vector<const Outline*> all = around;
  all.insert(all.end(), same.begin(), same.end());
  const Look outside = TopFillWithin(around);
  const std::string_view paint = TopFillWithin(all).fill;
  if (paint != outside.fill && !AreDistinct(paint, outside.fill)) {
    RefuseUnclearFill(own, "has a fill which may look like the one around it");
  }
  if (paint != outside.fill || paint.empty()) return false;

  for (const Outline* outline : same) {
    const Look& look = outline->look;
    if (look.line.empty() || look.line == paint || look.element < outside.element) continue;
    // A line with no fill, or on white, is read as it is in a DXF.
    if (look.fill.empty() || paint == kWhite) return false;
    RefuseUnclearFill(own, "is drawn with a line, but has the same fill on both sides");
  }
  const auto has_paint = [&](const Outline* each) { return each->look.fill == paint; };
  if (std::ranges::none_of(same, has_paint)) RefuseUnclearFill(own, "another shape's fill hides");
  if (own.look.is_unsure) RefuseUnclearFill(own, "may be painted by CSS which is not read");
  const auto blends = [&](const Outline* each) { return each->look.is_alone && has_paint(each); };
  if (!std::ranges::all_of(touching, blends)) {
    RefuseUnclearFill(own, "has the same fill as the one around it, but meets another");
  }
  return true;
}

}  // namespace mechc::drawing
