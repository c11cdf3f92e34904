#include "core/picture/section_drawing.h"

#include <algorithm>

#include "core/export/decimal.h"
#include "core/picture/annotation.h"

namespace mechc {
namespace {

constexpr Point kPageSize{230, 160};
constexpr Box kDrawingArea{{32, 22}, {152, 126}};  // The section is drawn inside this box.
constexpr double kTableLeft = 164;
constexpr double kTableRight = 224;
constexpr Colour kStrapColour = 0xe8710a;

// Returns the largest standard scale at which the section fits.
double ScaleFor(Point envelope) {
  const double most =
      std::min(kDrawingArea.Size().x / envelope.x, kDrawingArea.Size().y / envelope.y);
  constexpr auto kRatios = std::to_array<double>({1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10});
  const double ratio = std::max(most, 1 / most);
  const double decade = std::pow(10, std::floor(std::log10(ratio)));
  const auto* above = std::upper_bound(kRatios.begin() + 1, kRatios.end() - 1, ratio / decade);
  return most >= 1 ? above[-1] * decade : 1 / (*above * decade);
}

std::string AsRatio(double scale) {
  return fmt::format("{}:{}", Decimal(std::max(scale, 1.0), 1),
                     Decimal(std::max(1 / scale, 1.0), 1));
}

// A placement maps the section's coordinates to the page's.
struct Placement {
  Point operator()(Point point) const { return origin + point * scale; }
  Path operator()(const Loop& loop) const { return Placed(loop, *this, scale); }

  Point origin;
  double scale;
};

Path Rectangle(const Box& box) {
  return SharpLoop(
      std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}});
}

Figure Shell(const Shape& shape, const Placement& place) {
  Figure shell{.fill = kShellColour, .stroke_width = kOutlineWidth, .id = "shell"};
  shape.ForEachLoop([&](const Loop& loop) { shell.paths.push_back(place(loop)); });
  return shell;
}

Figure Straps(const Section& section, const Placement& place) {
  const Values& values = section.resolved.values;
  const double thickness = values[kStrapThickness];
  // The line between two straps must be thin enough not to hide them.
  const double line = std::min(kThinWidth, thickness * place.scale / 8);
  Figure straps{.fill = kStrapColour, .stroke = 0x7a3800, .stroke_width = line, .id = "straps"};
  for (const auto& [centre, along] : section.channels) {
    for (int i = 0; i < section.report.bundle_count; ++i) {
      const double across = (i - (values[kBundleCount] - 1) / 2) * thickness;
      const Channel strap{centre + Left(along) * across, along};
      straps.paths.push_back(place(SharpLoop(strap.Rectangle(values[kStrapWidth], thickness))));
    }
  }
  return straps;
}

struct Callout {
  Point at;  // It is in the section's coordinates.
  std::string text;
};

// Adds a callout at the highest convex arc, or the highest concave one, if there is any.
void AddRadiusCallout(const Shape& shape, bool is_convex, std::vector<Callout>& callouts) {
  std::vector<Callout> arcs;
  shape.ForEachLoop([&](const Loop& loop) {
    for (const Edge& edge : loop) {
      if (!edge.IsArc() || (edge.sweep > 0) != is_convex) continue;
      arcs.push_back({edge.PointAt(0.5), fmt::format("R{}", Millimetres(edge.radius))});
    }
  });
  if (arcs.empty()) return;
  callouts.push_back(std::ranges::max(arcs, {}, [](const Callout& arc) { return arc.at.y; }));
}

Callout ChannelCallout(const Section& section) {
  const Strip strip(section.resolved.values);
  const auto [centre, along] =
      std::ranges::max(section.channels, {}, [](const Channel& one) { return one.centre.y; });
  const Point upward = along.x < 0 ? -Left(along) : Left(along);
  const size_t count = section.channels.size();
  return {centre + upward * (strip.channel_height / 2),
          fmt::format("{} channel{}, {} × {}", count, count == 1 ? "" : "s",
                      Millimetres(strip.channel_width), Millimetres(strip.channel_height))};
}

std::vector<Callout> Callouts(const Section& section) {
  std::vector<Callout> callouts;
  if (!section.channels.empty()) callouts.push_back(ChannelCallout(section));
  AddRadiusCallout(section.shape, true, callouts);
  AddRadiusCallout(section.shape, false, callouts);
  return callouts;
}

// Puts the callouts in a row above the section, in the order whose leader lines are shortest.
// In that order no two of them cross.
void AddCallouts(const Section& section, const Placement& place, double top, Page& page) {
  std::vector<Callout> callouts = Callouts(section);
  const auto tail = [&](size_t slot) {
    const double share = (static_cast<double>(slot) + 0.5) / static_cast<double>(callouts.size());
    return Point{kDrawingArea.min.x + share * kDrawingArea.Size().x, top + 9};
  };
  const auto leaders = [&](const std::vector<Callout>& row) {
    double length = 0;
    for (size_t i = 0; i < row.size(); ++i) length += Length(place(row[i].at) - tail(i));
    return length;
  };
  std::ranges::sort(callouts, {}, &Callout::text);
  for (auto row = callouts; std::ranges::next_permutation(row, {}, &Callout::text).found;) {
    if (leaders(row) < leaders(callouts)) callouts = row;
  }
  for (size_t i = 0; i < callouts.size(); ++i) {
    AddArrow(tail(i), place(callouts[i].at), kInk, page);
    page.labels.push_back({tail(i) + Point{0, 3}, callouts[i].text, Label::kMiddle});
  }
}

Figure Cross(Point at) {
  constexpr double kArm = 1.6;
  return {.paths = {Line(at - Point{kArm, 0}, at + Point{kArm, 0}),
                    Line(at - Point{0, kArm}, at + Point{0, kArm})},
          .stroke = 0xc62828,
          .stroke_width = kOutlineWidth};
}

void AddTable(const Section& section, Page& page) {
  constexpr double kRowHeight = 5.2;
  double y = kPageSize.y - 24;
  const auto add_row = [&](std::string_view name, double value, int places = 3) {
    page.labels.push_back({{kTableLeft, y}, std::string(name)});
    page.labels.push_back(
        {{kTableRight, y}, Decimal(value, std::abs(value) < 1e4 ? places : 0), Label::kEnd});
    y -= kRowHeight;
  };
  const auto add_rule = [&] {
    page.figures.push_back({.paths = {Line({kTableLeft, y}, {kTableRight, y})}});
    y -= kRowHeight;
  };

  const auto& parameters = section.resolved.profile->parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!section.resolved.HasValue(i)) continue;
    add_row(parameters[i].name, section.resolved.PrintableAt(i), 4);
  }
  add_rule();
  add_row("shell area, mm²", section.report.shell.area);
  if (const auto wall = section.report.min_wall) add_row("thinnest wall, mm", *wall);
  add_row("shell Ixx, mm⁴", section.report.shell.ixx);
  add_row("shell Iyy, mm⁴", section.report.shell.iyy);
  add_row("weakest axis, mm⁴", section.report.principal.minor);
  add_rule();

  const auto add_key = [&](Figure key, std::string text) {
    page.figures.push_back(std::move(key));
    page.labels.push_back({{kTableLeft + 8, y}, std::move(text)});
    y -= kRowHeight;
  };
  const auto swatch = [&](Colour colour) {
    return Figure{.paths = {Rectangle({{kTableLeft, y - 1.5}, {kTableLeft + 5, y + 1.5}})},
                  .fill = colour};
  };
  add_key(swatch(kShellColour), section.resolved.profile->is_plain ? "section" : "printed shell");
  if (const int count = section.report.StrapCount(); count > 0) {
    add_key(swatch(kStrapColour),
            fmt::format("{} {} strap{}", count, section.resolved.values.strap->material.name,
                        count == 1 ? "" : "s"));
  }
  add_key(Cross({kTableLeft + 2.5, y}), "centroid of the shell");
}

Page Draw(const Section& section, std::string heading) {
  const Box bounds = Bounds(section.shape);
  const double scale = ScaleFor(bounds.Size());
  const Placement place{kDrawingArea.Centre() - bounds.Centre() * scale, scale};
  const Box drawn{place(bounds.min), place(bounds.max)};

  Page page{.size = kPageSize,
            .figures = {{.paths = {Rectangle(drawn)}, .stroke = kGuideColour},
                        Shell(section.shape, place),
                        Straps(section, place),
                        Cross(place(section.report.shell.centroid))}};
  AddDimension(drawn.min, {drawn.max.x, drawn.min.y}, {0, -8}, Millimetres(bounds.Size().x), page);
  AddDimension(drawn.min, {drawn.min.x, drawn.max.y}, {-8, 0}, Millimetres(bounds.Size().y), page);
  AddCallouts(section, place, drawn.max.y, page);
  AddAxes({{0, {1, 0}}, {1, {0, 1}}}, page);
  AddTitle(std::move(heading), fmt::format("Scale {}. Sizes are in mm.", AsRatio(scale)), page);
  AddTable(section, page);
  return page;
}

}  // namespace

Page DrawSection(const Section& section) {
  return Draw(section, fmt::format("{} profile, in section", section.resolved.Name()));
}

Page DrawSection(const Member& member) {
  std::string heading = Heading(member);
  if (member.SegmentCount() > 1) {
    heading += fmt::format(", printed in {} pieces of {} mm", member.SegmentCount(),
                           Millimetres(member.SegmentLengthMm()));
  }
  return Draw(member.section, std::move(heading));
}

}  // namespace mechc
