#include "core/picture/hatching.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "core/font/font.h"
#include "core/picture/annotation.h"

namespace mechc {
namespace {

// None of the tints is near the blue of a face that is not cut.
constexpr std::array<Colour, 7> kTints{0xf9d9a0, 0xb9e4b0, 0xf5b8c4, 0xfaf3a0,
                                       0xdcc0f0, 0xa0eadc, 0xd8c8b4};
constexpr std::array<double, 4> kSlopesDeg{45, 135, 20, 110};
constexpr double kHatchSpacing = 2;

// Returns the parts of evenly spaced lines that lie inside the outlines.
std::vector<Path> HatchLines(const std::vector<Polygon>& outlines, Point along) {
  const Point across = Left(along);
  std::map<int, std::vector<double>> crossings;
  for (const Polygon& outline : outlines) {
    for (size_t i = 0; i < outline.size(); ++i) {
      const Point from = outline[i];
      const Point to = outline[(i + 1) % outline.size()];
      const double start = Dot(from, across) / kHatchSpacing;
      const double end = Dot(to, across) / kHatchSpacing;
      // A corner that lies on a line counts for only one side of it, so crossings come in pairs.
      for (auto line = static_cast<int>(std::ceil(std::min(start, end)));
           line < std::max(start, end); ++line) {
        crossings[line].push_back(
            Dot(from + (to - from) * ((line - start) / (end - start)), along));
      }
    }
  }
  std::vector<Path> lines;
  for (auto& [line, places] : crossings) {
    std::ranges::sort(places);
    const Point foot = across * (line * kHatchSpacing);
    for (size_t i = 0; i + 1 < places.size(); i += 2) {
      lines.push_back(Line(foot + along * places[i], foot + along * places[i + 1]));
    }
  }
  return lines;
}

}  // namespace

void AddCutFaces(const std::vector<Polygon>& outlines, size_t body, Page& page) {
  const Colour tint = kTints[body % kTints.size()];
  const std::vector<Path> paths =
      Mapped(outlines, [](const Polygon& outline) { return SharpLoop(outline); });
  page.figures.push_back({.paths = paths, .fill = tint, .stroke_width = kOutlineWidth});
  page.figures.push_back(
      {.paths = HatchLines(outlines, Direction(kSlopesDeg[body % kSlopesDeg.size()]))});
}

void AddHatchingKey(const std::vector<KeyEntry>& entries, Point start, Page& page) {
  constexpr Point kHalfSample{3, 1.5};
  constexpr double kGap = 1.5;
  constexpr double kRoomForCount = 28;
  constexpr double kWidestName = 50;
  Point at = start;
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto& [body, given] = entries[i];
    const bool can_draw = TextWidth(given).value_or(kWidestName) * kTextSize < kWidestName;
    std::string name = can_draw ? given : fmt::format("bodies[{}]", body);
    const double width = 2 * kHalfSample.x + 4 * kGap + TextWidth(name).value() * kTextSize;
    if (at.x + width > page.size.x - (i + 1 < entries.size() ? kRoomForCount : 0)) {
      page.labels.push_back({at, fmt::format("and {} more", entries.size() - i)});
      return;
    }
    const Point low = at - Point{0, kHalfSample.y};
    const Point high = low + kHalfSample * 2;
    AddCutFaces({{low, {high.x, low.y}, high, {low.x, high.y}}}, body, page);
    page.labels.push_back({{high.x + kGap, at.y}, std::move(name)});
    at.x += width;
  }
}

}  // namespace mechc
