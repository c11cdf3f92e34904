#include "core/script/section_code.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/export/decimal.h"
#include "core/geometry/touching.h"
#include "core/script/python.h"

namespace mechc {
namespace {

constexpr const char* kSegmentCount = R"py(
segment_count = ceil(length_mm / (max_segment_mm + 1e-9))  # Equal pieces, of which this builds one.
)py";

// What every section's layout may use.
constexpr const char* kChannels = R"py(
# A point is a complex number, x + y j, and angles are in degrees.
channel_width = strap_width_mm + 2 * edge_clearance_mm
channel_height = bundle_count * strap_thickness_mm + 2 * clearance_mm
outline, bore, channels = [], [], []  # Sharp corners, with the material to their left.
if min(fillet_mm, corner_radius_mm) < 0:
    raise ValueError("fillet_mm and corner_radius_mm must not be negative")


def toward(angle: float) -> complex:
    return rect(1, radians(angle))


def rectangle(width: float, height: float) -> list:
    return [complex(x * width, y * height) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def add_channel(centre: complex, angle: float) -> None:
    corners = reversed(rectangle(channel_width, channel_height))
    channels.append([centre + toward(angle) * corner for corner in corners])
)py";

// What the Python of a profile in the catalogue may use besides. It follows Strip.
constexpr const char* kStrip = R"py(

thickness = channel_height + 2 * wall_mm  # Of a side or a limb.
channel_to_tip = channel_width + edge_wall_mm
if min(wall_mm, edge_wall_mm, web_mm) < min_wall_mm:
    raise ValueError("wall_mm, edge_wall_mm and web_mm must be at least min_wall_mm")


def cos(angle: float) -> float:
    return toward(angle).real


def sin(angle: float) -> float:
    return toward(angle).imag


def tan(angle: float) -> float:
    return sin(angle) / cos(angle)


def neighbours(ring: list) -> zip:
    """Each item, between the one before it and the one after it."""
    return zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1])


def size(name: str, value: Optional[float], *needs: float) -> float:
    if value is not None and value < max(needs) - 1e-6:
        raise ValueError(f"{name} is {value} but must be None, or at least {max(needs)}")
    return max(needs) if value is None else value


def mitre(angle: float) -> float:
    """How far two channels must each stop short of where they would meet."""
    return (web_mm + channel_height * cos(angle / 2)) / 2 / sin(angle / 2)


def butt(angle: float) -> float:
    """How far a channel must stop short of another that runs past it."""
    return (web_mm + channel_height / 2 * (1 + cos(angle))) / sin(angle)


def crotch(joint: complex, right: float, left: float) -> complex:
    """Where the faces of two limbs meet that leave a joint at these angles."""
    half = (left - right) % 360 / 2
    return joint + toward(right + half) * thickness / 2 / sin(half)


def add_limb(start: complex, angle: float, length: float) -> None:
    tip, to_face = start + toward(angle) * length, toward(angle + 90) * thickness / 2
    outline.extend([tip - to_face, tip + to_face])
    add_channel(tip - toward(angle) * (edge_wall_mm + channel_width / 2), angle)
)py";

constexpr const char* kLoops = R"py(loops = [
    rounded(sides_of(corners, bends), corner_radius_mm, fillet_mm, radii, shortest)
    for corners in [outline, *bores]
]
loops += [sides_of(corners, {}) for corners in channels]
)py";

std::string Complex(Point point) { return fmt::format("complex({}, {})", point.x, point.y); }

std::string CornerList(const custom::Ring& ring, std::string_view indent) {
  std::string code = "[\n";
  for (const custom::Side& side : ring)
    code += fmt::format("{}    {},\n", indent, Complex(side.edge.from));
  return fmt::format("{}{}]", code, indent);
}

// The result of the booleans, so that a script needs none.
std::string CustomLayout(const custom::SharpShape& sharp, const std::vector<Channel>& channels,
                         double shortest_edge) {
  for (const custom::Ring& ring : sharp.rings) RequireNoSlivers(PathOf(ring), shortest_edge * 2);
  std::string code = fmt::format("\noutline = {}\nbores = [\n", CornerList(sharp.rings[0], ""));
  for (const custom::Ring& bore : std::span(sharp.rings).subspan(1)) {
    code += fmt::format("    {},\n", CornerList(bore, "    "));
  }
  code += "]\nbends = {  # The centre and the turn of each arc that starts at a corner.\n";
  for (const custom::Ring& ring : sharp.rings) {
    for (const Edge& side : PathOf(ring)) {
      if (!side.IsArc()) continue;
      code += fmt::format("    {}: ({}, {}),\n", Complex(side.from), Complex(side.centre),
                          Degrees(side.sweep));
    }
  }
  code += "}\nradii = {  # Of the corners that have their own.\n";
  for (const auto& [corner, radius] : sharp.radii) {
    const Point at = sharp.rings[corner.ring][corner.side].edge.from;
    code += fmt::format("    {}: {},\n", Complex(at), radius.value);
  }
  code += "}\n";
  for (const auto& [centre, along] : channels) {
    code += fmt::format("add_channel({}, {})\n", Complex(centre),
                        Decimal(Degrees(std::atan2(along.y, along.x)), 12));
  }
  return code;
}

std::string Assignment(std::string_view name, std::string_view value, std::string_view comment) {
  return fmt::format("{} = {}  # {}\n", name, value, comment);
}

std::string Assignment(const Specification& spec, size_t position) {
  const Parameter& parameter = spec.profile->parameters[position];
  const double value = spec.values[position];
  // The strap's own sizes have rules too, but in words.
  const bool follows_rule = !spec.is_given[position] && position > kStrapThickness &&
                            !parameter.default_rule.text.empty();
  if (!follows_rule) {
    return Assignment(parameter.name, fmt::to_string(value), parameter.description);
  }
  if (parameter.kind != Parameter::kSize) {
    return Assignment(parameter.name, parameter.default_rule.text, parameter.description);
  }
  return Assignment(parameter.name, "None",
                    fmt::format("{}; None gave {}", parameter.description,
                                Decimal(spec.PrintableAt(position), 4)));
}

}  // namespace

const char* const kSectionImports = R"py(from cmath import phase, rect
from math import ceil, copysign, degrees, radians, sqrt
from typing import NamedTuple, Optional
)py";

std::string DimensionCode(const Member& member) {
  std::string code = "# Dimensions. A size that is None follows from the others.\n";
  code += Assignment(kLengthParameter.name, fmt::to_string(member.length_mm),
                     kLengthParameter.description);
  code += Assignment(kMaxSegmentParameter.name,
                     member.max_segment_mm ? fmt::to_string(*member.max_segment_mm)
                                           : std::string(kMaxSegmentParameter.default_rule.text),
                     kMaxSegmentParameter.description);
  const Specification& spec = member.section.resolved;
  for (size_t i = 0; i < spec.profile->parameters.size(); ++i) {
    if (spec.HasValue(i)) code += Assignment(spec, i);
  }
  return code + kSegmentCount;
}

std::string SectionCode(const Section& section, double shortest_edge) {
  const Profile& profile = *section.resolved.profile;
  static const std::string rounding = python::Library{"section_rounding"}.NeededBy(kLoops);
  const std::string layout =
      section.sharp ? CustomLayout(*section.sharp, section.channels, shortest_edge)
                    : profile.python + "bores, bends, radii = [bore] if bore else [], {}, {}\n";
  return fmt::format(
      "{}{}\n\n# {}.{}\nshortest = {}  # An edge shorter than this is left out.\n\n\n{}{}",
      kChannels, section.sharp ? "" : kStrip, profile.description, layout,
      Decimal(shortest_edge, 9), rounding, kLoops);
}

std::string LayoutFunctionName(const Profile& profile) {
  return absl::AsciiStrToLower(
             absl::StrReplaceAll(std::string(profile.name), {{"-", "_"}, {" ", "_"}})) +
         "_layout";
}

std::string LayoutFunction(const Profile& profile) {
  std::string arguments;
  std::string body = fmt::format("\n\"\"\"{}.\"\"\"", profile.description);
  for (size_t i = 0; i < profile.parameters.size(); ++i) {
    const Parameter& parameter = profile.parameters[i];
    arguments += fmt::format("    {}: ", parameter.name);
    if (i <= kStrapThickness) {
      arguments += "float,\n";
    } else if (parameter.default_value) {
      arguments += fmt::format("float = {},\n", *parameter.default_value);
    } else {
      arguments += "Optional[float] = None,\n";
      if (parameter.kind == Parameter::kSize) continue;
      body += fmt::format("\nif {0} is None:\n    {0} = {1}", parameter.name,
                          parameter.default_rule.text);
    }
  }
  body += fmt::format(
      "\n{}{}\n{}return outline, [bore] if bore else [], channels, corner_radius_mm, fillet_mm",
      kChannels, kStrip, profile.python);
  return fmt::format(
      "def {}(\n{}) -> tuple:{}\n", LayoutFunctionName(profile), arguments,
      absl::StrReplaceAll(body, {{"\n\n\n", "\n\n    "}, {"\n\n", "\n\n    "}, {"\n", "\n    "}}));
}

}  // namespace mechc
