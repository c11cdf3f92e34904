#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/script/nx_limits.h"
#include "core/script/python_syntax.h"
#include "core/script/script_writing.h"
#include "core/script/scripts.h"

namespace mechc {
namespace {

using part::Number;
using python::Literal;
using Arguments = std::vector<std::string>;

constexpr size_t kLongestStem = 40;

std::string Call(std::string_view function, const Arguments& arguments) {
  return fmt::format("nx.{}({})", function, fmt::join(arguments, ", "));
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
    for (const part::Variable& variable : plan_.variables)
      parameters_.push_back(variables_.For(variable.name, "parameter"));
    if (!plan_.sketches.empty()) code_ += '\n';
    for (const part::Sketch& sketch : plan_.sketches) WriteSketch(sketch);
    for (const part::Feature& feature : plan_.features) WriteFeature(feature);
    code_ += '\n';
    for (const part::Modifier& modifier : plan_.modifiers) WriteModifier(modifier, whole_);
    Statement("finish", {});
    const std::string steps = std::exchange(code_, {});
    Statement("begin", {Literal(plan_.name)});
    WriteParameters();
    return modules_.Fill("part_journal", {{"steps", code_ + steps}});
  }

 private:
  // A helper, and its arguments after the feature's name.
  struct Maker {
    std::string_view function;
    Arguments arguments;
  };

  void Statement(std::string_view function, const Arguments& arguments) {
    code_ += python::Bracketed(fmt::format("nx.{}(", function), arguments, ")\n");
  }

  // The literal that names the step in NX. A comment gives the caller's id, if that is different.
  std::string Label(const part::Step& step, std::string_view kind) {
    const std::string name = labels_.For(step.id, kind);
    if (!step.id.empty() && name != step.id) {
      code_ += fmt::format("# {} is {}.\n", name, Literal(step.id));
    }
    return Literal(name);
  }

  std::string Assign(const part::Step& step, const std::string& label, Maker maker) {
    std::string variable = variables_.For(step.id, maker.function);
    maker.arguments.insert(maker.arguments.begin(), label);
    code_ += variable + " = ";
    Statement(maker.function, maker.arguments);
    return variable;
  }

  std::string Spelt(const Number& number) {
    driving_ += number.formula;
    return number.Spelt(parameters_);
  }

  template <typename... Numbers>
  std::string Tuple(const Numbers&... numbers) {
    return python::Bracketed("(", {Spelt(numbers)...}, ")");
  }

  void AddUnlessZero(Arguments& arguments, std::string_view name, const Number& number) {
    if (!IsZero(number)) arguments.push_back(fmt::format("{}={}", name, Spelt(number)));
  }

  // A parameter that only a section's shape uses is left out, since it would drive nothing.
  void WriteParameters() {
    std::vector<size_t> kept;
    for (size_t i = plan_.variables.size(); i-- > 0;) {
      const std::string use = fmt::format("{{{}}}", i);
      const bool is_idle =
          traced_.find(use) != std::string::npos && driving_.find(use) == std::string::npos;
      (is_idle ? traced_ : driving_) += plan_.variables[i].number.formula;
      if (!is_idle) kept.insert(kept.begin(), i);
    }
    python::Names expressions;
    for (const size_t i : kept) {
      const part::Variable& variable = plan_.variables[i];
      Arguments arguments{Literal(ExpressionName(variable, expressions)), Spelt(variable.number)};
      if (!variable.description.empty()) arguments.push_back(Literal(variable.description));
      code_ += parameters_[i] + " = ";
      Statement("parameter", arguments);
    }
  }

  Maker Figure(const part::Rectangle& figure, const part::Sketch& /*sketch*/) {
    Maker maker{"rectangle", {Spelt(figure.width), Spelt(figure.height)}};
    AddUnlessZero(maker.arguments, "corner_radius", figure.corner_radius);
    return maker;
  }

  Maker Figure(const part::Circle& figure, const part::Sketch& /*sketch*/) {
    return {"circle", {"radius=" + Spelt(figure.radius)}};
  }

  Maker Figure(const part::Slot& figure, const part::Sketch& /*sketch*/) {
    Maker maker{"slot", {Spelt(figure.length), Spelt(figure.width)}};
    AddUnlessZero(maker.arguments, "angle", figure.angle_deg);
    return maker;
  }

  Maker Figure(const part::RegularPolygon& figure, const part::Sketch& /*sketch*/) {
    const char* size = figure.is_across_flats ? "across_flats=" : "radius=";
    return {"regular_polygon", {Spelt(figure.sides), size + Spelt(figure.size)}};
  }

  Maker Figure(const part::Corners& figure, const part::Sketch& /*sketch*/) {
    modules_.Add("nx/polygons");
    Maker maker{"polygon", {}};
    for (const auto& [u, v, radius] : figure.corners) {
      maker.arguments.push_back(IsZero(radius) ? Tuple(u, v) : Tuple(u, v, radius));
    }
    return maker;
  }

  Maker Figure(const part::StrapSection& figure, const part::Sketch& sketch) {
    traced_ += figure.grow.formula;
    for (const auto& param : figure.params) traced_ += param.second.formula;
    const auto local = [origin = Point{sketch.u.value, sketch.v.value}](Point point) {
      return fmt::format("{:.9f}, {:.9f}", point.x - origin.x, point.y - origin.y);
    };
    Maker maker{"traced", {}};
    for (const Loop& loop : sketch.loops) {
      std::string pieces;
      for (const Edge& edge : WithoutSlivers(loop, kShortestNxCurveMm)) {
        pieces += fmt::format("    ({}{}),\n", local(edge.from),
                              edge.IsArc() ? ", " + local(edge.PointAt(0.5)) : "");
      }
      maker.arguments.push_back(fmt::format("[\n{}]", pieces));
    }
    return maker;
  }

  void WriteSketch(const part::Sketch& sketch) {
    Maker maker =
        std::visit([&](const auto& figure) { return Figure(figure, sketch); }, sketch.figure);
    modules_.Add("nx/figures");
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

  Maker Solid(const part::Cuboid& solid) {
    modules_.Add("nx/primitives");
    Maker maker{"block", {Spelt(solid.size[0]), Spelt(solid.size[1]), Spelt(solid.size[2])}};
    if (!solid.is_centred) maker.arguments.emplace_back("centred=False");
    return maker;
  }

  Maker Solid(const part::Cylinder& solid) {
    modules_.Add("nx/primitives");
    Maker maker{"cylinder", {Spelt(Diameter(solid.radius)), Spelt(solid.height), Word(solid.axis)}};
    if (!solid.is_centred) maker.arguments.emplace_back("centred=False");
    return maker;
  }

  Maker Solid(const part::Sphere& solid) {
    modules_.Add("nx/primitives");
    return {"sphere", {Spelt(Diameter(solid.radius))}};
  }

  Maker Solid(const part::Extrude& solid) {
    modules_.Add("nx/sweeps");
    return {"extrude", {sketches_[solid.sketch], Spelt(solid.distance), Word(solid.direction)}};
  }

  Maker Solid(const part::Revolve& solid) {
    modules_.Add("nx/sweeps");
    return {"revolve", {sketches_[solid.sketch], Word(solid.axis), Spelt(solid.angle_deg)}};
  }

  Maker Solid(const part::Loft& solid) {
    modules_.Add("nx/lofts");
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
    if (!whole_.empty()) modules_.Add("nx/booleans");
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

  std::string Rule(const part::Selector& selector) {
    using enum part::Selector::Rule;
    Arguments terms;
    for (const part::Selector& term : selector.terms) terms.push_back(Rule(term));
    switch (selector.rule) {
      case kEvery:
        return "nx.every_edge()";
      case kFacing:
        return Call("facing", {Word(selector.heading)});
      case kParallel:
        return Call("parallel_to", {Literal(selector.heading.Name().substr(1))});
      case kStraight:
        return "nx.straight_edges()";
      case kCircular:
        return "nx.circular_edges()";
      case kConcave:
        return "nx.concave_edges()";
      case kConvex:
        return "nx.convex_edges()";
      case kNear:
        return "nx.nearest_to" + Tuple(selector.point[0], selector.point[1], selector.point[2]);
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
    modules_.Add("nx/holes");
    Statement("hole", arguments);
  }

  void Apply(const part::Blend& blend, const part::Step& step, const std::string& solid) {
    const std::string_view function = blend.is_chamfer ? "chamfer" : "edge_blend";
    modules_.Add("nx/blends");
    Statement(function, {Label(step, function), solid, Spelt(blend.size), Rule(blend.edges)});
  }

  void Apply(const part::Shell& shell, const part::Step& step, const std::string& solid) {
    Arguments arguments{Label(step, "shell"), solid, Spelt(shell.thickness)};
    if (shell.open_face) arguments.push_back("open_face=" + Word(*shell.open_face));
    modules_.Add("nx/shells");
    Statement("shell", arguments);
  }

  void Apply(const part::Repeat& repeat, const part::Step& /*step*/, const std::string& solid) {
    Arguments arguments = Patterns(repeat.patterns);
    arguments.insert(arguments.begin(), solid);
    modules_.Add("nx/patterns");
    Statement("repeat", arguments);
  }

  void WriteModifier(const part::Modifier& modifier, const std::string& solid) {
    std::visit([&](const auto& action) { Apply(action, modifier.step, solid); }, modifier.action);
  }

  const part::Plan& plan_;
  python::Modules modules_;
  python::Names labels_;
  python::Names variables_{"nx"};
  std::string driving_;  // The formulas that the journal holds.
  std::string traced_;   // The formulas of sections, whose curves are traced and follow nothing.
  // The journal's variables.
  Arguments parameters_;
  Arguments sketches_;
  std::string whole_;
  std::string code_;
};

}  // namespace

std::optional<std::string> WriteNxJournal(const part::Plan& plan, Rejection& rejection) {
  if (!CheckNxCanExpress(plan, rejection)) return std::nullopt;
  return Steps(plan).Write();
}

}  // namespace mechc
