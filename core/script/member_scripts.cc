// A member's build123d script and NX journal. Both work out the section with the same Python.

#include <fmt/format.h>

#include "core/export/decimal.h"
#include "core/geometry/touching.h"
#include "core/script/python_modules.h"
#include "core/script/scripts.h"

namespace mechc {
namespace {

using python::Assignment;
using python::Bracketed;
using python::Call;

// A parameter that the caller left out keeps its rule, so that an edit to another one does what it
// would do in a request.
std::string Dimension(const Specification& spec, size_t position) {
  const Parameter& parameter = spec.profile->parameters[position];
  // The strap's own sizes have rules too, but those are words and not formulas.
  const bool follows_rule = !spec.is_given[position] && position > kStrapThickness &&
                            spec.standard == nullptr && !parameter.default_rule.text.empty();
  if (!follows_rule) {
    return Assignment(parameter.name, fmt::to_string(spec.values[position]), parameter.description);
  }
  if (parameter.kind != Parameter::kSize) {
    return Assignment(parameter.name, parameter.default_rule.text, parameter.description);
  }
  return Assignment(parameter.name, "None",
                    fmt::format("{} None gave {}", parameter.description,
                                Decimal(spec.PrintableAt(position), 4)));
}

// Assigns each of the member's dimensions, under its name in a request.
std::string Dimensions(const Member& member) {
  std::string code = Assignment(kLengthParameter.name, fmt::to_string(member.length_mm),
                                kLengthParameter.description);
  code += Assignment(kMaxSegmentParameter.name,
                     member.max_segment_mm ? fmt::to_string(*member.max_segment_mm)
                                           : std::string(kMaxSegmentParameter.default_rule.text),
                     kMaxSegmentParameter.description);
  const Specification& spec = member.section.resolved;
  for (size_t i = 0; i < spec.profile->parameters.size(); ++i) {
    if (spec.HasValue(i)) code += Dimension(spec, i);
  }
  return code;
}

// Passes the profile's parameters from `first` up to, but not including, `end`.
std::string WithParameters(Call call, const Profile& profile, size_t first, size_t end) {
  for (size_t i = first; i < end; ++i) {
    call.With(profile.parameters[i].name, profile.parameters[i].name);
  }
  return call.Text();
}

std::string CatalogueLayout(const Profile& profile, python::Modules& modules) {
  const Call lay_out(modules.UseLayout(profile.name), {"layout"});
  return Assignment("layout", WithParameters(Call("StripLayout"), profile, 0, kFillet)) +
         WithParameters(lay_out, profile, kFirstOwnParameter, profile.parameters.size()) + '\n';
}

std::string PlainLayout(const Profile& profile, python::Modules& modules) {
  const Call lay_out(modules.UseLayout(profile.name));
  return Assignment("rings", WithParameters(lay_out, profile, 0, profile.parameters.size()));
}

std::string Complex(Point point) { return fmt::format("complex({}, {})", point.x, point.y); }

// The script gets the result of the booleans, so that it needs none.
std::string CustomLayout(const Section& section, const custom::SharpShape& sharp,
                         double shortest_edge_mm) {
  std::vector<std::string> rings;
  std::vector<std::string> arcs;
  for (const custom::Ring& ring : sharp.rings) {
    RequireNoSlivers(PathOf(ring), shortest_edge_mm * 2);
    std::vector<std::string> corners;
    for (const Edge& side : PathOf(ring)) {
      corners.push_back(Complex(side.from));
      if (!side.IsArc()) continue;
      arcs.push_back(
          fmt::format("{}: ({}, {})", corners.back(), Complex(side.centre), Degrees(side.sweep)));
    }
    rings.push_back(Bracketed("[", corners, "]"));
  }
  std::vector<std::string> radii;
  for (const auto& [corner, radius] : sharp.radii) {
    const Point at = sharp.rings[corner.ring][corner.side].edge.from;
    radii.push_back(fmt::format("{}: {}", Complex(at), radius.value));
  }

  const Profile& profile = *section.resolved.profile;
  std::string code = Assignment("layout", WithParameters(Call("Layout"), profile, 0, kMinWall));
  code += Assignment("layout.outline", rings.front());
  code += Assignment("layout.bores", Bracketed("[", {rings.begin() + 1, rings.end()}, "]"));
  code += Assignment("layout.arcs", Bracketed("{", arcs, "}"));
  code += Assignment("layout.radii", Bracketed("{", radii, "}"));
  for (const auto& [centre, along] : section.channels) {
    const std::string angle = Decimal(Degrees(std::atan2(along.y, along.x)), 12);
    code += Call("layout.add_channel", {Complex(centre), angle}).Text() + '\n';
  }
  return code;
}

// Returns the code that turns the dimensions into `loops` and `segment_count`. Throws TooIntricate
// if a custom section has a side that is too short.
std::string SectionSteps(const Section& section, double shortest_edge_mm,
                         python::Modules& modules) {
  const Profile& profile = *section.resolved.profile;
  std::string code = fmt::format("# {}: {}.\n", section.resolved.Name(), profile.description);
  if (profile.is_plain) {
    code += PlainLayout(profile, modules);
  } else {
    code += section.sharp ? CustomLayout(section, *section.sharp, shortest_edge_mm)
                          : CatalogueLayout(profile, modules);
  }
  Call round = profile.is_plain ? Call(modules.Use("profiles", "rounded_rings"), {"rings"})
                                : Call(modules.Use("section", "rounded_loops"),
                                       {"layout", "corner_radius_mm", "fillet_mm"});
  code += Assignment("loops", round.With("shortest_edge_mm", Decimal(shortest_edge_mm, 9)).Text());
  const Call count(modules.Use("section", "count_segments"), {"length_mm", "max_segment_mm"});
  return code + Assignment("segment_count", count.Text());
}

}  // namespace

std::string WriteBuild123d(const Member& member) {
  python::Modules modules;
  std::string steps = SectionSteps(member.section, kShortestCadEdgeMm, modules);
  const std::string name = python::Literal(member.section.resolved.Name());
  const Call extrude(modules.Use("solid", "extrude_member"),
                     {name, "loops", "length_mm / segment_count"});
  steps += Assignment("part", extrude.Text());
  const Call save(modules.Use("solid", "save_step"), {"part", "part.label", "__file__"});
  return modules.Fill(
      "member_script",
      {{"dimensions", Dimensions(member)}, {"steps", steps}, {"main", save.Text()}});
}

std::string WriteNxJournal(const Member& member) {
  python::Modules modules;
  const std::string steps = SectionSteps(member.section, kShortestNxCurveMm, modules);
  const std::string name = python::Literal(member.section.resolved.Name());
  const Call add(modules.Use("nx", "add_member"), {name, "loops", "length_mm", "segment_count"});
  return modules.Fill("member_journal",
                      {{"dimensions", Dimensions(member)}, {"steps", steps}, {"main", add.Text()}});
}

}  // namespace mechc
