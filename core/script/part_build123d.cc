#include <algorithm>
#include <utility>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/script/python.h"
#include "core/script/scripts.h"
#include "core/script/section_code.h"

namespace mechc {
namespace {

using namespace part;

constexpr const char* kScript = R"py("""A part, by mechc, for build123d.

Change a parameter and run this again. It writes the STEP file of its own name beside itself, and
replaces only one that it or mechc wrote. Unlike mechc, it does not check ranges, or that the
kernel's solid is the right one.
"""

{for_extras}import pathlib
from cmath import phase, rect
from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, degrees, pi, radians, tan
from typing import Any, Optional

import build123d as bd

Body = bd.Solid | bd.Compound
PART_NAME = {name}
PART_DESCRIPTION = {description}
STEP_FILE = pathlib.Path(__file__).with_suffix(".step")
{parameters}

{definitions}def save_step(body: Body) -> None:
    if not body.is_valid:
        raise ValueError("these parameters give no valid solid")
    body.label = "".join(letter if letter.isprintable() else " " for letter in PART_NAME)
    write_step(body, STEP_FILE)
    print(f"Wrote {{STEP_FILE}}: {{measured_volume(body):.3f}} mm3")

{steps}
{ending})py";

constexpr const char* kSave = R"py(if __name__ == "__main__":
    save_step(part)
)py";

// As in the planners' own scripts, extras see all of build123d, and change the last feature.
constexpr const char* kSaveAfterExtras =
    R"py(# Saves {0} once the extras have run, unless they fail.
if __name__ == "__main__":
    check_step_file(STEP_FILE)
    atexit.register(lambda: hasattr(sys, "last_value") or save_step({0}))

# The Intent's extras, which mechc has neither read nor run.
{1})py";

const python::Library& Helpers() {
  static const python::Library library{"part_outlines", "part_solids", "part_refit",
                                       "part_edges",    "part_shells", "step_file"};
  return library;
}

std::set<std::string> OwnNames() {
  std::set<std::string> names{
      "Any",     "Optional", "PART_DESCRIPTION", "PART_NAME", "STEP_FILE", "atexit",
      "degrees", "part",     "pathlib",          "save_step", "sys"};
  for (const Profile& profile : Catalogue()) names.insert(LayoutFunctionName(profile));
  return names;
}

// A call, whose arguments go on lines of their own if one line would be too long.
class Call {
 public:
  explicit Call(std::string function, std::vector<std::string> arguments = {})
      : function_(std::move(function)), arguments_(std::move(arguments)) {}

  Call& With(std::string_view name, const std::string& value, std::string_view unless = {}) {
    if (value != unless) arguments_.push_back(fmt::format("{}={}", name, value));
    return *this;
  }

  std::string Text() const { return Bracketed(function_ + "(", arguments_, ")"); }

  static std::string Bracketed(const std::string& open, const std::vector<std::string>& items,
                               std::string_view close) {
    constexpr size_t kRoom = 80;
    std::string line = fmt::format("{}{}{}", open, fmt::join(items, ", "), close);
    if (line.size() <= kRoom) return line;
    const std::string lines = fmt::format("\n{},", fmt::join(items, ",\n"));
    return fmt::format("{}{}\n{}", open, absl::StrReplaceAll(lines, {{"\n", "\n    "}}), close);
  }

 private:
  std::string function_;
  std::vector<std::string> arguments_;
};

std::string Truth(bool value) { return value ? "True" : "False"; }
std::string Word(Heading heading) { return python::Literal(heading.Name()); }

class Writer {
 public:
  explicit Writer(const Plan& plan) : plan_(plan) {
    for (const Variable& variable : plan.variables) {
      variables_.push_back(names_.For(variable.name, "parameter"));
    }
    for (const Feature& feature : plan.features) {
      bodies_.push_back(names_.For(feature.step.id, "feature"));
    }
    for (const Sketch& sketch : plan.sketches) {
      sketches_.push_back(names_.For(sketch.step.id, "sketch"));
    }
  }

  std::string Script() {
    for (size_t i = 0; i < plan_.sketches.size(); ++i) AddSketch(plan_.sketches[i], sketches_[i]);
    for (size_t i = 0; i < plan_.features.size(); ++i) AddFeature(plan_.features[i], bodies_[i]);
    AddWhole();
    const bool has_extras = !plan_.extras.empty();
    const std::string last = bodies_.empty() ? "body" : bodies_.back();
    if (has_extras && !bodies_.empty()) steps_ += last + " = part\n";
    std::string definitions = Helpers().NeededBy(steps_ + "write_step, measured_volume");
    for (const Profile* profile : profiles_) definitions += LayoutFunction(*profile) + "\n\n";
    return fmt::format(
        kScript,
        fmt::arg("for_extras",
                 has_extras ? "from build123d import *\n\nimport atexit\nimport sys\n" : ""),
        fmt::arg("name", python::Literal(plan_.name)),
        fmt::arg("description", python::Literal(plan_.description)),
        fmt::arg("parameters", Parameters()), fmt::arg("definitions", definitions),
        fmt::arg("steps", steps_),
        fmt::arg("ending", has_extras ? fmt::format(kSaveAfterExtras, last, plan_.extras) : kSave));
  }

 private:
  std::string Of(const Number& number) const { return number.Spelt(variables_); }

  std::string Parameters() const {
    std::string code = variables_.empty() ? "" : "\n# Parameters, in mm and degrees.\n";
    for (size_t i = 0; i < variables_.size(); ++i) {
      const Variable& variable = plan_.variables[i];
      code += fmt::format("{} = {}", variables_[i], Of(variable.number));
      if (variable.name != variables_[i]) code += "  # " + python::Literal(variable.name);
      if (!variable.description.empty()) code += "  # " + python::Literal(variable.description);
      code += '\n';
    }
    return code;
  }

  void Introduce(const Step& step) {
    steps_ += fmt::format("\n# {}{}\n", step.path,
                          step.id.empty() ? "" : ", " + python::Literal(step.id));
  }

  void Assign(const std::string& name, const std::string& value) {
    steps_ += fmt::format("{} = {}\n", name, value);
  }

  Call Outline(const Rectangle& figure) const {
    return Call("rectangle_outline", {Of(figure.width), Of(figure.height)})
        .With("corner_radius", Of(figure.corner_radius), "0");
  }

  Call Outline(const Circle& figure) const {
    return Call("circle_outline").With("radius", Of(figure.radius));
  }

  Call Outline(const Slot& figure) const {
    return Call("slot_outline", {Of(figure.length), Of(figure.width)})
        .With("angle_deg", Of(figure.angle_deg), "0");
  }

  Call Outline(const RegularPolygon& figure) const {
    return Call("regular_outline", {Of(figure.sides)})
        .With(figure.is_across_flats ? "across_flats" : "radius", Of(figure.size));
  }

  Call Outline(const Corners& figure) const {
    std::vector<std::string> points;
    points.reserve(figure.corners.size());
    for (const auto& [u, v, radius] : figure.corners) {
      points.push_back(
          fmt::format("({}, {}{})", Of(u), Of(v), Of(radius) == "0" ? "" : ", " + Of(radius)));
    }
    return Call("polygon_outline", {Call::Bracketed("[", points, "]")});
  }

  Call Outline(const StrapSection& figure) {
    const Profile* profile = FindByName(Catalogue(), figure.profile);
    profiles_.insert(profile);
    Call layout(LayoutFunctionName(*profile));
    for (const auto& [name, number] : figure.params) layout.With(name, Of(number));
    return Call("section_outline", {layout.Text()})
        .With("outer_only", Truth(figure.is_outer_only), "False")
        .With("grow", Of(figure.grow), "0");
  }

  void AddSketch(const Sketch& sketch, const std::string& name) {
    const Call outline =
        std::visit([this](const auto& figure) { return Outline(figure); }, sketch.figure);
    const std::string plane{"xyz"[sketch.UAxis()], "xyz"[sketch.VAxis()]};
    Introduce(sketch.step);
    Assign(name, Call("place_sketch", {outline.Text(), python::Literal(plane)})
                     .With("offset", Of(sketch.offset), "0")
                     .With("u", Of(sketch.u), "0")
                     .With("v", Of(sketch.v), "0")
                     .Text());
  }

  Call Solid(const Cuboid& box) const {
    return Call("make_box", {Of(box.size[0]), Of(box.size[1]), Of(box.size[2])})
        .With("centered", Truth(box.is_centred), "True");
  }

  Call Solid(const Cylinder& cylinder) const {
    return Call("make_cylinder")
        .With("radius", Of(cylinder.radius))
        .With("height", Of(cylinder.height))
        .With("axis", Word(cylinder.axis), Word({}))
        .With("centered", Truth(cylinder.is_centred), "True");
  }

  Call Solid(const Sphere& sphere) const {
    return Call("make_sphere").With("radius", Of(sphere.radius));
  }

  Call Solid(const Extrude& extrude) const {
    return Call("make_extrude",
                {sketches_[extrude.sketch], Of(extrude.distance), Word(extrude.direction)});
  }

  Call Solid(const Revolve& revolve) const {
    return Call("make_revolve", {sketches_[revolve.sketch], Word(revolve.axis)})
        .With("angle_deg", Of(revolve.angle_deg), "360");
  }

  Call Solid(const Loft& loft) const {
    std::vector<std::string> sections;
    sections.reserve(loft.sketches.size());
    for (const size_t place : loft.sketches) sections.push_back(sketches_[place]);
    // The worker changes its method at the same count of sections.
    if (!loft.is_ruled && sections.size() > 5)
      return Call("make_spline_loft", {Call::Bracketed("[", sections, "]")});
    return Call("make_loft", {Call::Bracketed("[", sections, "]")})
        .With("ruled", Truth(loft.is_ruled), "False");
  }

  std::string Listed(const std::array<Number, 3>& point) const {
    return fmt::format("{}, {}, {}", Of(point[0]), Of(point[1]), Of(point[2]));
  }

  void AddFeature(const Feature& feature, const std::string& body) {
    Introduce(feature.step);
    Assign(body,
           std::visit([this](const auto& solid) { return Solid(solid); }, feature.solid).Text());
    const std::string position = Listed(feature.position);
    if (position != "0, 0, 0") Assign(body, fmt::format("{}.translate(({}))", body, position));
    AddModifiers(feature.modifiers, body);
  }

  void AddWhole() {
    if (bodies_.empty()) return;
    steps_ += "\n# The features, combined.\n";
    Assign("part", bodies_.front());
    for (size_t i = 1; i < bodies_.size(); ++i) {
      const Operation operation = plan_.features[i].operation;
      const char* opening = operation == Operation::kAdd   ? "part.fuse("
                            : operation == Operation::kCut ? "part.cut("
                                                           : "common_part(part, ";
      Assign("part", opening + bodies_[i] + ")");
    }
    AddModifiers(plan_.modifiers, "part");
  }

  void AddModifiers(const std::vector<Modifier>& modifiers, const std::string& body) {
    const auto is_blend = [](const Modifier& each) {
      return std::holds_alternative<Blend>(each.action);
    };
    for (auto modifier = modifiers.begin(); modifier != modifiers.end(); ++modifier) {
      Introduce(modifier->step);
      const auto next = std::find_if_not(modifier, modifiers.end(), is_blend);
      if (next != modifier && next != modifiers.end() &&
          std::holds_alternative<Shell>(next->action)) {
        Assign(unblended_.emplace_back(names_.For("unblended", "")), body);
      }
      Assign(body,
             std::visit([&](const auto& action) { return Changed(action, body); }, modifier->action)
                 .Text());
    }
  }

  // Assigns each pattern, and returns the sum of those that no other holds.
  std::string AddPatterns(const std::vector<Pattern>& patterns) {
    std::vector<std::string> names;
    for (const Pattern& pattern : patterns) {
      names.push_back(names_.For(pattern.step.id, "pattern"));
      Assign(names.back(),
             Call(pattern.is_circular ? "circular_pattern" : "linear_pattern")
                 .With("count", Of(pattern.count))
                 .With(pattern.is_circular ? "step_deg" : "spacing", Of(pattern.pitch))
                 .With("axis", Word(pattern.axis))
                 .With("of", pattern.of ? names[*pattern.of] : "")
                 .Text());
    }
    for (const Pattern& pattern : patterns) {
      if (pattern.of) names[*pattern.of].clear();
    }
    std::erase(names, "");
    return fmt::to_string(fmt::join(names, " + "));
  }

  Call Changed(const Hole& hole, const std::string& body) {
    // The service does not build a part that has extras, so then the script makes this check.
    const bool checks_axis = hole.axial_coordinate && !plan_.extras.empty();
    Call call(checks_axis ? "drill_checked_hole" : "drill_hole",
              {body, Of(hole.diameter), Word(hole.face)});
    if (checks_axis) call.With("along", Of(*hole.axial_coordinate));
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = axis == hole.face.axis ? "start" : std::string{"xyz"[axis]};
      if (const std::optional<Number>& at = hole.at[axis]) call.With(name, Of(*at));
    }
    if (hole.depth) call.With("depth", Of(*hole.depth));
    if (const auto& bore = hole.counterbore) {
      call.With("counterbore", fmt::format("({}, {})", Of(bore->diameter), Of(bore->depth)));
    }
    if (const auto& sink = hole.countersink) {
      call.With("countersink", fmt::format("({}, {})", Of(sink->diameter), Of(sink->angle_deg)));
    }
    return call.With("places", AddPatterns(hole.patterns));
  }

  Call Changed(const Blend& blend, const std::string& body) const {
    return Call(blend.is_chamfer ? "chamfer_edges" : "fillet_edges",
                {body, Of(blend.size), Edges(blend.edges, body)});
  }

  Call Changed(const Shell& shell, const std::string& body) {
    return Call("hollow_out", {body, Of(shell.thickness)})
        .With("open_face", shell.open_face ? Word(*shell.open_face) : "")
        .With("unblended", Call::Bracketed("[", std::exchange(unblended_, {}), "]"), "[]");
  }

  Call Changed(const Repeat& repeat, const std::string& body) {
    return Call("repeat_body", {body, AddPatterns(repeat.patterns)});
  }

  std::string Edges(const Selector& selector, const std::string& body) const {
    switch (selector.rule) {
      case Selector::kEvery:
        return "all_edges(" + body + ")";
      case Selector::kFacing:
        return fmt::format("edges_facing({}, {})", body, Word(selector.heading));
      case Selector::kParallel:
        return fmt::format("parallel_edges({}, \"{}\")", body, "xyz"[selector.heading.axis]);
      case Selector::kStraight:
        return "straight_edges(" + body + ")";
      case Selector::kCircular:
        return "circular_edges(" + body + ")";
      case Selector::kConcave:
        return "concave_edges(" + body + ")";
      case Selector::kConvex:
        return "convex_edges(" + body + ")";
      case Selector::kNear:
        return fmt::format("edges_near({}, {})", body, Listed(selector.point));
      default:
        std::vector<std::string> terms;
        for (const Selector& term : selector.terms) {
          const std::string text = Edges(term, body);
          terms.push_back(term.terms.empty() ? text : "(" + text + ")");
        }
        return fmt::to_string(fmt::join(terms, selector.rule == Selector::kAnyOf ? " | " : " & "));
    }
  }

  const Plan& plan_;
  python::Names names_{Helpers(), OwnNames()};
  std::vector<std::string> variables_;
  std::vector<std::string> sketches_;
  std::vector<std::string> bodies_;
  std::vector<std::string> unblended_;  // The body before each blend, for the shell that follows.
  std::set<const Profile*> profiles_;
  std::string steps_;
};

}  // namespace

std::string WriteBuild123d(const Plan& plan) { return Writer(plan).Script(); }

}  // namespace mechc
