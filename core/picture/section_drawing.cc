#include "core/picture/section_drawing.h"

#include <algorithm>

#include "core/export/decimal.h"
#include "core/export/material_colours.h"
#include "core/font/font.h"
#include "core/picture/analysis_marks.h"
#include "core/picture/annotation.h"
#include "core/section/composite/weighting.h"

namespace mechc {
namespace {

constexpr Colour kStrapColour = 0xe8710a;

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

// Writes the rows at the right of the page, from the top down.
class SideTable {
 public:
  explicit SideTable(Page& page) : page_(page) {}

  void AddRow(std::string_view name, double value, int places = 3) {
    page_.labels.push_back({{kTableLeft, y_}, std::string(name)});
    page_.labels.push_back(
        {{kTableRight, y_}, Decimal(value, std::abs(value) < 1e4 ? places : 0), Label::kEnd});
    y_ -= kRowHeight;
  }

  void AddRule() {
    page_.figures.push_back({.paths = {Line({kTableLeft, y_}, {kTableRight, y_})}});
    y_ -= kRowHeight;
  }

  // `scale` makes the row smaller, for a long list.
  void AddSwatch(Colour colour, std::string text, double scale = 1) {
    const Box swatch{{kTableLeft, y_ - 1.5 * scale}, {kTableLeft + 5, y_ + 1.5 * scale}};
    AddKey({.paths = {RectanglePath(swatch)}, .fill = colour}, std::move(text), scale);
  }

  void AddCross(std::string text) { AddKey(Cross({kTableLeft + 2.5, y_}), std::move(text), 1); }

 private:
  void AddKey(Figure key, std::string text, double scale) {
    constexpr double kTextLeft = kTableLeft + 8;
    const double size =
        std::min(kTextSize * scale, (kTableRight - kTextLeft) / TextWidth(text).value());
    page_.figures.push_back(std::move(key));
    page_.labels.push_back({.at = {kTextLeft, y_}, .text = std::move(text), .size = size});
    y_ -= kRowHeight * scale;
  }

  Page& page_;
  double y_ = kTableTop;
};

void AddTable(const Section& section, Page& page) {
  SideTable table(page);
  const auto& parameters = section.resolved.profile->parameters;
  const bool is_shell = !section.channels.empty();
  // The parameters before kMinWall are the sizes of a strap and its channel.
  const size_t first = is_shell || section.resolved.profile->is_plain ? 0 : size_t{kMinWall};
  for (size_t i = first; i < parameters.size(); ++i) {
    if (!section.resolved.HasValue(i)) continue;
    table.AddRow(parameters[i].name, section.resolved.PrintableAt(i), 4);
  }
  table.AddRule();
  const std::string shell = is_shell ? "shell " : "";
  table.AddRow(shell + "area, mm²", section.report.shell.area);
  if (const auto wall = section.report.min_wall) table.AddRow("thinnest wall, mm", *wall);
  table.AddRow(shell + "Ixx, mm⁴", section.report.shell.ixx);
  table.AddRow(shell + "Iyy, mm⁴", section.report.shell.iyy);
  table.AddRow("weakest axis, mm⁴", section.report.principal.minor);
  table.AddRule();

  table.AddSwatch(kShellColour, is_shell ? "printed shell" : "section");
  if (const int count = section.report.StrapCount(); count > 0) {
    table.AddSwatch(kStrapColour, fmt::format("{} {} strap{}", count,
                                              section.resolved.values.strap->material.name,
                                              count == 1 ? "" : "s"));
  }
  table.AddCross(is_shell ? "centroid of the shell" : "centroid");
}

// Paints each material, and lists them. A name that the font lacks is left out.
void AddMaterials(const Section& section, const Placement& place, Page& page) {
  constexpr double kMm2PerM2 = 1e6;
  constexpr double kRowsForMaterials = 16;
  const Inertia elastic = ElasticInertiaOf(section.regions);
  SideTable table(page);
  table.AddRow("area, mm²", section.report.shell.area);
  table.AddRow("EA, N", elastic.area);
  table.AddRow("EIxx, N m²", elastic.ixx / kMm2PerM2, 6);
  table.AddRow("EIyy, N m²", elastic.iyy / kMm2PerM2, 6);
  table.AddRow("weakest axis, N m²", PrincipalAxesOf(elastic).minor / kMm2PerM2, 6);
  table.AddRule();
  const double scale =
      std::min(1.0, kRowsForMaterials / static_cast<double>(section.regions.size()));
  for (size_t i = 0; i < section.regions.size(); ++i) {
    const auto& [material, loops] = section.regions[i];
    page.figures.push_back(
        {.paths = Mapped(loops, place), .fill = MaterialColour(i), .stroke_width = kOutlineWidth});
    const std::string name =
        TextWidth(material.name) ? material.name : fmt::format("material {}", i + 1);
    table.AddSwatch(MaterialColour(i),
                    fmt::format("{}, E {} MPa", name, Decimal(material.modulus_mpa, 1)), scale);
  }
  table.AddCross("elastic centroid");
  page.figures.push_back(Cross(place(elastic.centroid)));
}

Page Draw(const Section& section, const std::optional<Findings>& findings, std::string heading) {
  const Box bounds = Bounds(section.shape);
  Box shown = bounds;  // The shear centre may lie outside the section.
  if (findings && findings->shear_centre) shown.Include(*findings->shear_centre);
  const Placement place(shown);
  const Box drawn{place(bounds.min), place(bounds.max)};
  const Point clear = place(shown.min) - drawn.min - Point{8, 8};

  Page page{.size = kSheetSize,
            .figures = {{.paths = {RectanglePath(drawn)}, .stroke = kGuideColour}}};
  if (section.regions.empty()) {
    page.figures.insert(page.figures.end(), {Shell(section.shape, place), Straps(section, place),
                                             Cross(place(section.report.shell.centroid))});
  } else {
    AddMaterials(section, place, page);
  }
  if (findings) AddAnalysisMarks(*findings, place, drawn, page);
  AddDimension(drawn.min, {drawn.max.x, drawn.min.y}, {0, clear.y}, Millimetres(bounds.Size().x),
               page);
  AddDimension(drawn.min, {drawn.min.x, drawn.max.y}, {clear.x, 0}, Millimetres(bounds.Size().y),
               page);
  AddCallouts(section, place, place(shown.max).y, page);
  AddAxes({{0, {1, 0}}, {1, {0, 1}}}, page);
  AddTitle(std::move(heading), fmt::format("Scale {}. Sizes are in mm.", place.Ratio()), page);
  if (section.regions.empty()) AddTable(section, page);
  return page;
}

}  // namespace

Page DrawSection(const Section& section, const std::optional<Findings>& findings) {
  return Draw(section, findings, fmt::format("{} profile, in section", section.resolved.Name()));
}

Page DrawSection(const Member& member, const std::optional<Findings>& findings) {
  std::string heading = Heading(member);
  if (member.SegmentCount() > 1) {
    heading += fmt::format(", printed in {} pieces of {} mm", member.SegmentCount(),
                           Millimetres(member.SegmentLengthMm()));
  }
  return Draw(member.section, findings, std::move(heading));
}

}  // namespace mechc
