#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/script/python_syntax.h"
#include "core/script/script_writing.h"
#include "core/script/scripts.h"

namespace mechc {
namespace {

using namespace part;

using python::Bracketed;
using python::Call;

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
    const Call save =
        has_extras ? Helper("extras", "save_at_exit", {"lambda: " + last, "PART_NAME", "__file__"})
                   : Helper("step_file", "save_step", {"part", "PART_NAME", "__file__"});
    const std::string script =
        modules_.Fill("part_script", {{"parameters", Parameters()},
                                      {"steps", steps_.empty() ? "" : steps_.substr(1)},
                                      {"main", save.Text()}});
    if (!has_extras) return script;
    return script + "\n# The Intent's extras, which mechc has neither read nor run.\n" +
           plan_.extras;
  }

 private:
  Call Helper(const std::string& module, const std::string& function,
              std::vector<std::string> arguments = {}) {
    modules_.Add("solid/" + module);
    return Call("mechc." + function, std::move(arguments));
  }

  std::string Of(const Number& number) const { return number.Spelt(variables_); }

  std::string Parameters() const {
    std::string code = python::Assignment("PART_NAME", python::Literal(plan_.name)) +
                       python::Assignment("PART_DESCRIPTION", python::Literal(plan_.description));
    if (!variables_.empty()) code += "\n# Parameters, in mm and degrees.\n";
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

  Call Outline(const Rectangle& figure) {
    return Helper("polygons", "rectangle_outline", {Of(figure.width), Of(figure.height)})
        .With("corner_radius", Of(figure.corner_radius), "0");
  }

  Call Outline(const Circle& figure) {
    return Helper("sketches", "circle_outline").With("radius", Of(figure.radius));
  }

  Call Outline(const Slot& figure) {
    return Helper("polygons", "slot_outline", {Of(figure.length), Of(figure.width)})
        .With("angle_deg", Of(figure.angle_deg), "0");
  }

  Call Outline(const RegularPolygon& figure) {
    return Helper("polygons", "regular_outline", {Of(figure.sides)})
        .With(figure.is_across_flats ? "across_flats" : "radius", Of(figure.size));
  }

  Call Outline(const Corners& figure) {
    std::vector<std::string> points;
    points.reserve(figure.corners.size());
    for (const auto& [u, v, radius] : figure.corners) {
      points.push_back(
          fmt::format("({}, {}{})", Of(u), Of(v), Of(radius) == "0" ? "" : ", " + Of(radius)));
    }
    return Helper("polygons", "polygon_outline", {Bracketed("[", points, "]")});
  }

  Call Outline(const StrapSection& figure) {
    const Profile* profile = FindByName(Catalogue(), figure.profile);
    Call call =
        Helper("sections", "section_outline", {"mechc." + AddLayoutFunction(*profile, modules_)});
    for (const auto& [name, number] : figure.params) call.With(name, Of(number));
    for (const Parameter& own : std::span(profile->parameters).subspan(kFirstOwnParameter)) {
      const auto is_own = [&](const auto& given) { return given.first == own.name; };
      if (own.default_value && std::ranges::none_of(figure.params, is_own))
        call.With(own.name, fmt::to_string(*own.default_value));
    }
    return call.With("outer_only", Truth(figure.is_outer_only), "False")
        .With("grow", Of(figure.grow), "0");
  }

  void AddSketch(const Sketch& sketch, const std::string& name) {
    const Call outline =
        std::visit([this](const auto& figure) { return Outline(figure); }, sketch.figure);
    const std::string plane{"xyz"[sketch.UAxis()], "xyz"[sketch.VAxis()]};
    Introduce(sketch.step);
    Assign(name, Helper("sketches", "place_sketch", {outline.Text(), python::Literal(plane)})
                     .With("offset", Of(sketch.offset), "0")
                     .With("u", Of(sketch.u), "0")
                     .With("v", Of(sketch.v), "0")
                     .Text());
  }

  Call Solid(const Cuboid& box) {
    return Helper("primitives", "make_box", {Of(box.size[0]), Of(box.size[1]), Of(box.size[2])})
        .With("centered", Truth(box.is_centred), "True");
  }

  Call Solid(const Cylinder& cylinder) {
    return Helper("primitives", "make_cylinder")
        .With("radius", Of(cylinder.radius))
        .With("height", Of(cylinder.height))
        .With("axis", Word(cylinder.axis), Word({}))
        .With("centered", Truth(cylinder.is_centred), "True");
  }

  Call Solid(const Sphere& sphere) {
    return Helper("primitives", "make_sphere").With("radius", Of(sphere.radius));
  }

  Call Solid(const Extrude& extrude) {
    return Helper("sweeps", "make_extrude",
                  {sketches_[extrude.sketch], Of(extrude.distance), Word(extrude.direction)});
  }

  Call Solid(const Revolve& revolve) {
    return Helper("sweeps", "make_revolve", {sketches_[revolve.sketch], Word(revolve.axis)})
        .With("angle_deg", Of(revolve.angle_deg), "360");
  }

  Call Solid(const Loft& loft) {
    std::vector<std::string> sections;
    sections.reserve(loft.sketches.size());
    for (const size_t place : loft.sketches) sections.push_back(sketches_[place]);
    // The worker changes its method at the same count of sections.
    if (!loft.is_ruled && sections.size() > 5)
      return Helper("spline_loft", "make_spline_loft", {Bracketed("[", sections, "]")});
    return Helper("sweeps", "make_loft", {Bracketed("[", sections, "]")})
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
                                                           : "mechc.common_part(part, ";
      if (operation == Operation::kIntersect) modules_.Add("solid/booleans");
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
             Helper("patterns", pattern.is_circular ? "circular_pattern" : "linear_pattern")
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
    Call call = Helper("holes", checks_axis ? "drill_checked_hole" : "drill_hole",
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

  Call Changed(const Blend& blend, const std::string& body) {
    return Helper("blends", blend.is_chamfer ? "chamfer_edges" : "fillet_edges",
                  {body, Of(blend.size), Edges(blend.edges, body)});
  }

  Call Changed(const Shell& shell, const std::string& body) {
    return Helper("shells", "hollow_out", {body, Of(shell.thickness)})
        .With("open_face", shell.open_face ? Word(*shell.open_face) : "")
        .With("unblended", Bracketed("[", std::exchange(unblended_, {}), "]"), "[]");
  }

  Call Changed(const Repeat& repeat, const std::string& body) {
    return Helper("patterns", "repeat_body", {body, AddPatterns(repeat.patterns)});
  }

  std::string Edges(const Selector& selector, const std::string& body) {
    modules_.Add("solid/edges");
    switch (selector.rule) {
      case Selector::kEvery:
        return "mechc.all_edges(" + body + ")";
      case Selector::kFacing:
        return fmt::format("mechc.edges_facing({}, {})", body, Word(selector.heading));
      case Selector::kParallel:
        return fmt::format("mechc.parallel_edges({}, \"{}\")", body, "xyz"[selector.heading.axis]);
      case Selector::kStraight:
        return "mechc.straight_edges(" + body + ")";
      case Selector::kCircular:
        return "mechc.circular_edges(" + body + ")";
      case Selector::kConcave:
        return "mechc.concave_edges(" + body + ")";
      case Selector::kConvex:
        return "mechc.convex_edges(" + body + ")";
      case Selector::kNear:
        return fmt::format("mechc.edges_near({}, {})", body, Listed(selector.point));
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
  python::Names names_{"mechc", "part", "PART_DESCRIPTION", "PART_NAME"};
  std::vector<std::string> variables_;
  std::vector<std::string> sketches_;
  std::vector<std::string> bodies_;
  std::vector<std::string> unblended_;  // The body before each blend, for the shell that follows.
  python::Modules modules_;
  std::string steps_;
};

}  // namespace

std::string WriteBuild123d(const Plan& plan) { return Writer(plan).Script(); }

}  // namespace mechc
