#include "core/picture/stress_plot.h"

#include <algorithm>

#include "core/export/decimal.h"
#include "core/picture/annotation.h"
#include "core/picture/level_set.h"
#include "core/picture/page_png.h"

namespace mechc {
namespace {

// The bands' colours run from blue to red, and stay clear of the grey of a left-out zone.
constexpr auto kBandColours =
    std::to_array<Colour>({0x3b4cc0, 0x3f83f0, 0x2cb8e8, 0x2adfb8, 0x6bf173, 0xb7ee3f, 0xf0cf36,
                           0xfb962a, 0xe9540f, 0xb31505});
constexpr Colour kLeftOutColour = 0xd4d4d4;
constexpr double kBandCount = kBandColours.size();

// Writes four significant digits, with an exponent only if the stress is absurdly small or large.
std::string Megapascals(double stress) {
  if (stress == 0) return "0";
  const int exponent = static_cast<int>(std::floor(std::log10(stress)));
  return std::abs(exponent) > 6 ? fmt::format("{:.4g}", stress)
                                : Decimal(stress, std::max(3 - exponent, 0));
}

// Returns text such as "shear y 50 kN, moment x 80 N mm", which leaves out each load of zero.
std::string LoadsInWords(const StressMap::Cause& cause) {
  const std::vector<std::string_view> forces{"N", "kN"};
  const std::vector<std::string_view> moments{"N mm", "N m", "kN m"};
  std::vector<std::string> loads;
  // Each unit is a thousand of the one before it.
  const auto add = [&](const char* name, double load, const std::vector<std::string_view>& units) {
    if (load == 0) return;
    size_t unit = 0;
    for (; unit + 1 < units.size() && std::abs(load) >= 1000; ++unit) load /= 1000;
    loads.push_back(fmt::format("{} {:.5g} {}", name, load, units[unit]));
  };
  add("axial", cause.axial, forces);
  add("shear x", cause.shear.x, forces);
  add("shear y", cause.shear.y, forces);
  add("moment x", cause.moment.x, moments);
  add("moment y", cause.moment.y, moments);
  add("torque", cause.torque, moments);
  return loads.empty() ? "no load" : fmt::to_string(fmt::join(loads, ", "));
}

// Each band is painted over those below it, so no seam shows between them.
void AddBands(const StressMap& stress, const Placement& place, Page& page) {
  // An even stress that is exactly on a level would be speckled by its rounding errors.
  constexpr double kJustAbove = 1 + 1e-6;
  for (size_t band = 1; band < kBandColours.size() && stress.greatest > 0; ++band) {
    const double level = stress.greatest * static_cast<double>(band) / kBandCount * kJustAbove;
    // The stroke covers the slivers between the facets' chords and the true arcs.
    page.figures.push_back({.paths = PathsAbove(level, stress.facets, place),
                            .fill = kBandColours[band],
                            .stroke = kBandColours[band],
                            .stroke_width = 0.1});
  }
}

Figure LeftOutZones(const StressMap& stress, const Placement& place) {
  // A zone that is larger than the page looks no different.
  const double radius = std::min(stress.corner_distance * place.scale, Length(kSheetSize));
  const auto zone = [&](Point corner) { return CirclePath(place(corner), radius); };
  return {.paths = Mapped(stress.sharp_corners, zone),
          .fill = kLeftOutColour,
          .stroke = kLeftOutColour,
          .stroke_width = 0,
          .id = "left-out",
          .is_union = true};
}

// A dot shows a sharp corner whose zone is too small to see.
Figure CornerDots(const Polygon& corners) {
  return {.paths = Mapped(corners, [](Point corner) { return CirclePath(corner, 0.35); }),
          .fill = kInk,
          .is_union = true};
}

// The ring has a white rim, so that it shows on any band.
void AddRing(Point at, std::string_view id, Page& page) {
  page.figures.push_back({.paths = {CirclePath(at, 1.5)}, .stroke = kPaper, .stroke_width = 0.9});
  page.figures.push_back({.paths = {CirclePath(at, 1.5)}, .stroke_width = 0.45, .id = id});
}

// The label stands above or below the section, whichever is nearer to the place.
void MarkGreatest(const StressMap& stress, Point at, const Box& drawn, Page& page) {
  const double up = at.y >= drawn.Centre().y - kThinWidth ? 1 : -1;
  const double outward = at.x >= drawn.Centre().x ? 8 : -8;
  const Point tail{std::clamp(at.x + outward, kDrawingArea.min.x, kDrawingArea.max.x - 8),
                   (up > 0 ? drawn.max.y : drawn.min.y) + up * 9};
  AddRing(at, "greatest", page);
  AddArrow(tail, at + Unit(tail - at) * 2, kInk, page);
  page.labels.push_back(
      {tail + Point{0, up * 3}, Megapascals(stress.greatest) + " MPa", Label::kMiddle, 3.8});
}

void AddLegend(const StressMap& stress, Page& page) {
  constexpr double kLeft = kTableLeft + 4;
  constexpr double kBandHeight = 7.5;
  constexpr double kBottom = kTableTop - 7 - kBandCount * kBandHeight;
  page.labels.push_back({{kLeft, kTableTop}, "von Mises stress, MPa"});
  const size_t count = stress.greatest > 0 ? kBandColours.size() : 1;
  for (size_t i = 0; i <= count; ++i) {
    const auto level = static_cast<double>(i);
    const Point corner{kLeft, kBottom + level * kBandHeight};
    page.labels.push_back(
        {corner + Point{11, 0}, Megapascals(stress.greatest * level / kBandCount)});
    if (i == count) break;
    page.figures.push_back({.paths = {RectanglePath({corner, corner + Point{8, kBandHeight}})},
                            .fill = kBandColours[i]});
  }

  Point key{kLeft + 4, kBottom - 10};
  const auto add_lines = [&](std::initializer_list<std::string> lines) {
    for (const std::string& line : lines) {
      page.labels.push_back({key + Point{7, 0}, line});
      key.y -= kRowHeight;
    }
    key.y -= 2;
  };
  AddRing(key, {}, page);
  add_lines({"the greatest, at", fmt::format("({}, {})", Decimal(stress.greatest_at.x, 2),
                                             Decimal(stress.greatest_at.y, 2))});
  if (stress.sharp_corners.empty()) return;
  page.figures.push_back(
      {.paths = {CirclePath(key, 2.2)}, .fill = kLeftOutColour, .stroke = kLeftOutColour});
  page.figures.push_back(CornerDots({key}));
  add_lines({fmt::format("left out: {} mm round", Millimetres(stress.corner_distance)),
             "each sharp corner, where", "the stress has no bound"});
}

// `loops` bound all that is under stress.
Page PlotStress(const Section& section, const std::vector<Loop>& loops, const StressMap& stress,
                const std::string& subject) {
  const Box bounds = Bounds(section.shape);
  const Placement place(bounds);
  std::vector<Path> edges = Mapped(loops, place);
  // Blank paper is painted over all else, to trim the bands and the zones to the true edges.
  std::vector<Path> outside = edges;
  outside.push_back(RectanglePath({{}, kSheetSize}));

  Page page{.size = kSheetSize,
            .figures = {{.paths = edges, .fill = kBandColours[0], .stroke_width = 0}}};
  AddBands(stress, place, page);
  if (!stress.sharp_corners.empty()) page.figures.push_back(LeftOutZones(stress, place));
  page.figures.push_back({.paths = std::move(outside), .fill = kPaper, .stroke_width = 0});
  if (!section.regions.empty()) edges.clear();
  for (const Region& region : section.regions) {
    for (const Loop& loop : region.loops) edges.push_back(place(loop));
  }
  page.figures.push_back({.paths = std::move(edges), .id = "outline"});
  if (!stress.sharp_corners.empty()) {
    page.figures.push_back(CornerDots(Mapped(stress.sharp_corners, place)));
  }
  MarkGreatest(stress, place(stress.greatest_at), {place(bounds.min), place(bounds.max)}, page);
  AddLegend(stress, page);
  AddAxes({{0, {1, 0}}, {1, {0, 1}}}, page);
  AddTitle(subject + ", under " + LoadsInWords(stress.cause),
           fmt::format("Scale {}. Places are in mm.", place.Ratio()), page);
  return page;
}

}  // namespace

Page DrawStress(const Section& section, const StressMap& stress) {
  return PlotStress(section, LoopsOf(section.shape), stress,
                    fmt::format("{} profile", section.resolved.Name()));
}

Page DrawStress(const Member& member, const StressMap& stress) {
  const Values& values = member.section.resolved.values;
  std::vector<Loop> loops = LoopsOf(member.section.shape);
  for (const Channel& channel : member.section.channels) {
    loops.push_back(SharpLoop(
        channel.Rectangle(values[kStrapWidth], values[kBundleCount] * values[kStrapThickness])));
  }
  return PlotStress(member.section, loops, stress, Heading(member));
}

}  // namespace mechc
