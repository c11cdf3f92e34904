#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/script/nx_limits.h"
#include "core/script/python.h"
#include "core/script/scripts.h"

namespace mechc {
namespace {

using part::Number;
using python::Literal;
using Arguments = std::vector<std::string>;

// Twice the tolerance within which the journal has NX chain curves.
constexpr double kShortestCurveMm = 0.002;
constexpr size_t kLongestStem = 40;
constexpr size_t kColumns = 100;

constexpr const char* kJournal =
    R"py("""A part, by mechc, as an NX Open journal. Its steps are in main(), at the end.

Open an empty part in millimetres, and play this. It was written from the public API of NX 12 and
later, and has not been run in NX.

Each parameter becomes an expression, a plain number of mm or degrees, which drives sizes and
positions. What is chosen as this plays is not chosen again when an expression changes:

- the edges that a blend or a chamfer takes, the faces that a shell opens, and which bodies touch;
- the face that a hole's depths count from, for its copies too, and the faces that it is centred
  between. Its tool reaches ten times as far from the origin as the body does.

To choose afresh, edit a parameter in main() and play this in a new part. Whatever else does not
follow the expressions is listed in the Information window when this ends.
"""

import math
import operator
from typing import Callable

import NXOpen
import NXOpen.Features
import NXOpen.GeometricUtilities
import NXOpen.UF


{helpers}def main() -> None:
{steps}

if __name__ == "__main__":
    main()
)py";

const python::Library& Helpers() {
  static const python::Library library{"nx_vectors", "nx_session",  "nx_formulas", "nx_sketches",
                                       "nx_bodies",  "nx_features", "nx_holes",    "nx_edges"};
  return library;
}

std::string Call(std::string_view function, const Arguments& arguments) {
  return fmt::format("{}({})", function, fmt::join(arguments, ", "));
}

std::string Word(part::Heading heading) { return Literal(heading.Name()); }

bool IsZero(const Number& number) { return number.IsConstant() && number.value == 0; }

Number Diameter(const Number& radius) {
  constexpr std::string_view kHalved = " / 2";
  const std::string& formula = radius.formula;
  if (radius.IsConstant()) return Number::Constant(2 * radius.value);
  if (!formula.ends_with(kHalved) || formula.find_first_of("+-") != std::string::npos) {
    return radius.Times(2);
  }
  return {2 * radius.value, formula.substr(0, formula.size() - kHalved.size())};
}

// NX ignores case, and reserves words and names such as p12. None of those has a suffix like ours.
std::string ExpressionName(const part::Variable& variable, python::Names& names) {
  std::string_view suffix = variable.unit == "deg" ? "_deg" : "_mm";
  if (variable.unit.empty()) suffix = "_value";
  std::string stem = absl::AsciiStrToLower(variable.name.substr(0, kLongestStem));
  stem.erase(stem.begin(), std::ranges::find_if(stem, absl::ascii_isalnum));
  if (stem.empty()) stem = "parameter";
  if (!stem.ends_with(suffix) && !stem.ends_with("_count")) stem += suffix;
  return names.For(stem, "parameter");
}

// The body of the journal's main().
class Steps {
 public:
  explicit Steps(const part::Plan& plan) : plan_(plan) {}

  std::string Write() {
    Statement("begin", {Literal(plan_.name)});
    WriteParameters();
    if (!plan_.sketches.empty()) code_ += '\n';
    for (const part::Sketch& sketch : plan_.sketches) WriteSketch(sketch);
    for (const part::Feature& feature : plan_.features) WriteFeature(feature);
    code_ += '\n';
    for (const part::Modifier& modifier : plan_.modifiers) WriteModifier(modifier, whole_);
    Statement("finish", {});
    return std::move(code_);
  }

 private:
  // A helper, and its arguments after the feature's name.
  struct Maker {
    std::string_view function;
    Arguments arguments;
  };

  void Statement(std::string_view head, const Arguments& arguments) {
    std::string line = "    " + Call(head, arguments);
    if (line.size() > kColumns) {
      line = fmt::format("    {}(\n        {},\n    )", head, fmt::join(arguments, ",\n        "));
    }
    code_ += line + '\n';
  }

  // The literal that names the step in NX. A comment gives the caller's id, if that is different.
  std::string Label(const part::Step& step, std::string_view kind) {
    const std::string name = labels_.For(step.id, kind);
    if (!step.id.empty() && name != step.id) {
      code_ += fmt::format("    # {} is {}.\n", name, Literal(step.id));
    }
    return Literal(name);
  }

  std::string Assign(const part::Step& step, const std::string& label, Maker maker) {
    std::string variable = variables_.For(step.id, maker.function);
    maker.arguments.insert(maker.arguments.begin(), label);
    Statement(fmt::format("{} = {}", variable, maker.function), maker.arguments);
    return variable;
  }

  std::string Spelt(const Number& number) const { return number.Spelt(parameters_); }

  template <typename... Numbers>
  std::string Tuple(const Numbers&... numbers) const {
    return Call("", {Spelt(numbers)...});
  }

  void AddUnlessZero(Arguments& arguments, std::string_view name, const Number& number) const {
    if (!IsZero(number)) arguments.push_back(fmt::format("{}={}", name, Spelt(number)));
  }

  void WriteParameters() {
    python::Names expressions(no_helpers_, {});
    for (const part::Variable& variable : plan_.variables) {
      Arguments arguments{Literal(ExpressionName(variable, expressions)), Spelt(variable.number)};
      if (!variable.description.empty()) arguments.push_back(Literal(variable.description));
      parameters_.push_back(variables_.For(variable.name, "parameter"));
      Statement(parameters_.back() + " = parameter", arguments);
    }
  }

  Maker Figure(const part::Rectangle& figure, const part::Sketch& /*sketch*/) const {
    Maker maker{"rectangle", {Spelt(figure.width), Spelt(figure.height)}};
    AddUnlessZero(maker.arguments, "corner_radius", figure.corner_radius);
    return maker;
  }

  Maker Figure(const part::Circle& figure, const part::Sketch& /*sketch*/) const {
    return {"circle", {"radius=" + Spelt(figure.radius)}};
  }

  Maker Figure(const part::Slot& figure, const part::Sketch& /*sketch*/) const {
    Maker maker{"slot", {Spelt(figure.length), Spelt(figure.width)}};
    AddUnlessZero(maker.arguments, "angle", figure.angle_deg);
    return maker;
  }

  Maker Figure(const part::RegularPolygon& figure, const part::Sketch& /*sketch*/) const {
    const char* size = figure.is_across_flats ? "across_flats=" : "radius=";
    return {"regular_polygon", {Spelt(figure.sides), size + Spelt(figure.size)}};
  }

  Maker Figure(const part::Corners& figure, const part::Sketch& /*sketch*/) const {
    Maker maker{"polygon", {}};
    for (const auto& [u, v, radius] : figure.corners) {
      maker.arguments.push_back(IsZero(radius) ? Tuple(u, v) : Tuple(u, v, radius));
    }
    return maker;
  }

  Maker Figure(const part::StrapSection& /*figure*/, const part::Sketch& sketch) const {
    const auto local = [origin = Point{sketch.u.value, sketch.v.value}](Point point) {
      return fmt::format("{:.9f}, {:.9f}", point.x - origin.x, point.y - origin.y);
    };
    Maker maker{"traced", {}};
    for (const Loop& loop : sketch.loops) {
      std::string pieces;
      for (const Edge& edge : WithoutSlivers(loop, kShortestCurveMm)) {
        pieces += fmt::format("            ({}{}),\n", local(edge.from),
                              edge.IsArc() ? ", " + local(edge.PointAt(0.5)) : "");
      }
      maker.arguments.push_back(fmt::format("[\n{}        ]", pieces));
    }
    return maker;
  }

  void WriteSketch(const part::Sketch& sketch) {
    Maker maker =
        std::visit([&](const auto& figure) { return Figure(figure, sketch); }, sketch.figure);
    Arguments place{Literal(std::string{"xyz"[sketch.UAxis()], "xyz"[sketch.VAxis()]})};
    AddUnlessZero(place, "offset", sketch.offset);
    AddUnlessZero(place, "u", sketch.u);
    AddUnlessZero(place, "v", sketch.v);
    maker.arguments.insert(maker.arguments.begin(), Call("Place", place));
    const std::string label = Label(sketch.step, "sketch");
    sketches_.push_back(Assign(sketch.step, label, std::move(maker)));

    const auto* section = std::get_if<part::StrapSection>(&sketch.figure);
    const auto is_constant = [](const auto& param) { return param.second.IsConstant(); };
    if (section != nullptr &&
        !(section->grow.IsConstant() && std::ranges::all_of(section->params, is_constant))) {
      Statement("note_fixed", {label, Literal("its shape; to change that, build the part again")});
    }
  }

  Maker Solid(const part::Cuboid& solid) const {
    Maker maker{"block", {Spelt(solid.size[0]), Spelt(solid.size[1]), Spelt(solid.size[2])}};
    if (!solid.is_centred) maker.arguments.emplace_back("centred=False");
    return maker;
  }

  Maker Solid(const part::Cylinder& solid) const {
    Maker maker{"cylinder", {Spelt(Diameter(solid.radius)), Spelt(solid.height), Word(solid.axis)}};
    if (!solid.is_centred) maker.arguments.emplace_back("centred=False");
    return maker;
  }

  Maker Solid(const part::Sphere& solid) const {
    return {"sphere", {Spelt(Diameter(solid.radius))}};
  }

  Maker Solid(const part::Extrude& solid) const {
    return {"extrude", {sketches_[solid.sketch], Spelt(solid.distance), Word(solid.direction)}};
  }

  Maker Solid(const part::Revolve& solid) const {
    return {"revolve", {sketches_[solid.sketch], Word(solid.axis), Spelt(solid.angle_deg)}};
  }

  Maker Solid(const part::Loft& solid) const {
    Maker maker{"through_curves", {}};
    for (const size_t sketch : solid.sketches) maker.arguments.push_back(sketches_[sketch]);
    return maker;
  }

  void WriteFeature(const part::Feature& feature) {
    code_ += '\n';
    Maker maker = std::visit([this](const auto& solid) { return Solid(solid); }, feature.solid);
    if (const auto& [x, y, z] = feature.position; !std::ranges::all_of(feature.position, IsZero)) {
      maker.arguments.push_back("at=" + Tuple(x, y, z));
    }
    const std::string label = Label(feature.step, maker.function);
    const std::string solid = Assign(feature.step, label, std::move(maker));
    for (const part::Modifier& modifier : feature.modifiers) WriteModifier(modifier, solid);
    if (whole_.empty()) {
      whole_ = solid;
    } else if (feature.operation == part::Operation::kAdd) {
      Statement("unite", {label, whole_, solid});
    } else {
      const bool is_cut = feature.operation == part::Operation::kCut;
      Statement(is_cut ? "subtract" : "intersect", {label, whole_, solid});
    }
  }

  Arguments Patterns(const std::vector<part::Pattern>& patterns) {
    Arguments labels;
    Arguments calls;
    for (const part::Pattern& pattern : patterns) {
      labels.push_back(Label(pattern.step, "pattern"));
      Arguments arguments{labels.back(), Spelt(pattern.count), Spelt(pattern.pitch),
                          Word(pattern.axis)};
      if (pattern.of) arguments.push_back("of=" + labels[*pattern.of]);
      calls.push_back(Call(pattern.is_circular ? "circular" : "linear", arguments));
    }
    return calls;
  }

  std::string Rule(const part::Selector& selector) const {
    using enum part::Selector::Rule;
    Arguments terms;
    for (const part::Selector& term : selector.terms) terms.push_back(Rule(term));
    switch (selector.rule) {
      case kEvery:
        return "every_edge()";
      case kFacing:
        return Call("facing", {Word(selector.heading)});
      case kParallel:
        return Call("parallel_to", {Literal(selector.heading.Name().substr(1))});
      case kStraight:
        return "straight_edges()";
      case kCircular:
        return "circular_edges()";
      case kConcave:
        return "concave_edges()";
      case kConvex:
        return "convex_edges()";
      case kNear:
        return "nearest_to" + Tuple(selector.point[0], selector.point[1], selector.point[2]);
      case kAnyOf:
      case kAllOf:
        break;
    }
    return Call(selector.rule == kAnyOf ? "any_of" : "all_of", terms);
  }

  void Apply(const part::Hole& hole, const part::Step& step, const std::string& solid) {
    Arguments arguments{Label(step, "hole"), solid, Spelt(hole.diameter), Word(hole.face)};
    if (hole.depth) arguments.push_back("depth=" + Spelt(*hole.depth));
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = axis == hole.face.axis ? "start" : std::string{"xyz"[axis]};
      if (const auto& at = hole.at[axis]) arguments.push_back(name + "=" + Spelt(*at));
    }
    if (const auto& bore = hole.counterbore) {
      arguments.push_back("counterbore=" + Tuple(bore->diameter, bore->depth));
    }
    if (const auto& sink = hole.countersink) {
      arguments.push_back("countersink=" + Tuple(sink->diameter, sink->angle_deg));
    }
    if (!hole.patterns.empty()) {
      arguments.push_back(fmt::format("patterns=[{}]", fmt::join(Patterns(hole.patterns), ", ")));
    }
    Statement("hole", arguments);
  }

  void Apply(const part::Blend& blend, const part::Step& step, const std::string& solid) {
    const std::string_view function = blend.is_chamfer ? "chamfer" : "edge_blend";
    Statement(function, {Label(step, function), solid, Spelt(blend.size), Rule(blend.edges)});
  }

  void Apply(const part::Shell& shell, const part::Step& step, const std::string& solid) {
    Arguments arguments{Label(step, "shell"), solid, Spelt(shell.thickness)};
    if (shell.open_face) arguments.push_back("open_face=" + Word(*shell.open_face));
    Statement("shell", arguments);
  }

  void Apply(const part::Repeat& repeat, const part::Step& /*step*/, const std::string& solid) {
    Arguments arguments = Patterns(repeat.patterns);
    arguments.insert(arguments.begin(), solid);
    Statement("repeat", arguments);
  }

  void WriteModifier(const part::Modifier& modifier, const std::string& solid) {
    std::visit([&](const auto& action) { Apply(action, modifier.step, solid); }, modifier.action);
  }

  const part::Plan& plan_;
  const python::Library no_helpers_{std::initializer_list<std::string_view>()};
  python::Names labels_{no_helpers_, {}};
  python::Names variables_{Helpers(), {"main"}};
  // The journal's variables.
  Arguments parameters_;
  Arguments sketches_;
  std::string whole_;
  std::string code_;
};

}  // namespace

std::optional<std::string> WriteNxJournal(const part::Plan& plan, Rejection& rejection) {
  if (!CheckNxCanExpress(plan, rejection)) return std::nullopt;
  const std::string steps = Steps(plan).Write();
  return fmt::format(kJournal, fmt::arg("helpers", Helpers().NeededBy(steps)),
                     fmt::arg("steps", steps));
}

}  // namespace mechc
