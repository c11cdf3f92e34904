// Writes a part's NX journal: an expression for each parameter, then a call for each task.
//
// The journal has never been run in NX, so it makes only the calls that tests/interop/nx knows. A
// figure, a shape or an operation that has no function here or in PartWriter is refused.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/rejection/names.h"
#include "core/script/formula_functions.h"
#include "core/script/part_writer.h"
#include "core/script/scripts.h"

namespace mechc::python {
namespace {

using namespace part;

// An expression's name takes at most this many bytes of its parameter's.
constexpr size_t kLongestStem = 40;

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
std::string ExpressionName(const Variable& variable, Names& names) {
  std::string_view suffix = variable.unit == "deg" ? "_deg" : "_mm";
  if (variable.unit.empty()) suffix = "_value";
  std::string stem = absl::AsciiStrToLower(variable.name.substr(0, kLongestStem));
  stem.erase(stem.begin(), std::ranges::find_if(stem, absl::ascii_isalnum));
  if (stem.empty()) stem = "parameter";
  if (!stem.ends_with(suffix) && !stem.ends_with("_count")) stem += suffix;
  return names.For(stem, "parameter");
}

bool AreParallelArcs(const Edge& a, const Edge& b) {
  return std::abs(a.sweep - b.sweep) < kToleranceMm &&
         (!a.IsArc() || Length(Unit(a.to - a.from) - Unit(b.to - b.from)) < kToleranceMm);
}

// If the curves of two outlines pair off, every kernel makes the same ruled surface between them.
bool CurvesPairOff(const Sketch& a, const Sketch& b) {
  if (a.contours.empty() || b.contours.empty()) return false;
  const Loop first = WithChords(a.contours.front());
  const Loop second = WithChords(b.contours.front());
  if (std::ranges::none_of(first, &Edge::IsArc) && std::ranges::none_of(second, &Edge::IsArc)) {
    return first.size() == second.size();
  }
  const bool is_symmetric = std::holds_alternative<Rectangle>(a.figure) ||
                            std::holds_alternative<Circle>(a.figure) ||
                            std::holds_alternative<Slot>(a.figure);
  return is_symmetric && a.figure.index() == b.figure.index() &&
         std::ranges::equal(first, second, AreParallelArcs);
}

class JournalWriter final : PartWriter {
 public:
  JournalWriter(const History& history, Rejection& rejection)
      : PartWriter(history, "nx", "nx", Names{"nx"}),
        rejection_(rejection),
        bodies_(history.bodies.size()),
        sketches_(history.sketches.size()) {}

  std::optional<std::string> Journal() && {
    for (const Task& task : TasksOf(history_)) {
      step_ = &task.author();
      if (!task.has_original) {
        Refuse(
            "a copy of several steps, of a step that is not just before it, or from another body");
        continue;
      }
      if (step_->on) {
        Refuse("placed on a face");
        continue;
      }
      std::visit([&](const auto& operation) { Write(operation, task); }, step_->operation);
    }
    for (const size_t body : history_.results) {
      step_ = &*std::ranges::find(history_.steps, body, &Step::body);
      if (body != kMainBody) Refuse("in a body that stays apart from the main one");
    }
    const std::string begin = Helper("begin", {Literal(history_.name)}).Text();
    const std::string parameters = Parameters();
    if (!refused_.empty()) return std::nullopt;

    const std::string finish = Helper("finish").Text();
    const std::string steps = fmt::format("{}\n{}{}{}\n{}", begin, FunctionsIn(written_formulas_),
                                          parameters, code_, finish);
    return modules_.Fill("part_journal", {{"steps", steps}});
  }

 private:
  // Rejects the present step, once. The writing goes on, so that every such step is named.
  void Refuse(std::string_view what) {
    if (!refused_.insert(step_->path).second) return;
    const std::string id = step_->id.empty() ? "" : fmt::format(" ({})", Quoted(step_->id));
    rejection_.Add({Scope::kIntent, step_->path, Reason::kUnsupportedFormat,
                    fmt::format("{}{} is {}; the NX journal cannot express that, but the other "
                                "formats can",
                                step_->path, id, what)});
  }

  Call Refused(std::string_view what) {
    Refuse(what);
    return Call("");
  }

  // Values and statements.

  void Add(const Call& call) { code_ += call.Text() + '\n'; }

  // The journal works out a call or a power of constants as it plays, so NX gets only the result.
  void Check(const Number& number) override {
    if (HasParameterInCallOrPower(number.formula)) {
      Refuse("worked out by a function or a power of a parameter");
    }
  }

  std::string Direction(const Vector& direction) override {
    const std::optional<WorldAxis> axis = AsWorldAxis(direction);
    if (!axis) Refuse("a step with a slanted or computed direction");
    return Literal(axis.value_or(WorldAxis()).Name());
  }

  // Returns the literal that names a step or a sketch in NX. If that is not the caller's id, a
  // comment gives the id. Steps with the same path have the same name.
  std::string Label(const std::string& path, const std::string& id, std::string_view kind) {
    std::string& name = labels_[path];
    if (name.empty()) {
      name = label_names_.For(id, kind);
      if (!id.empty() && name != id) code_ += fmt::format("# {} is {}.\n", name, Literal(id));
    }
    return Literal(name);
  }

  std::string Label(std::string_view kind) { return Label(step_->path, step_->id, kind); }

  // A parameter that only a section's shape uses is left out, since it would drive nothing.
  std::string Parameters() {
    std::vector<size_t> kept;
    for (size_t i = history_.variables.size(); i-- > 0;) {
      const std::string use = fmt::format("{{{}}}", i);
      const bool is_idle = section_formulas_.find(use) != std::string::npos &&
                           written_formulas_.find(use) == std::string::npos;
      (is_idle ? section_formulas_ : written_formulas_) += history_.variables[i].number.formula;
      if (!is_idle) kept.insert(kept.begin(), i);
    }
    Names expressions;
    std::string code;
    for (const size_t i : kept) {
      const Variable& variable = history_.variables[i];
      const Step as_step{fmt::format("parameters[{}]", i), variable.name};
      step_ = &as_step;
      const std::string name = Literal(ExpressionName(variable, expressions));
      Call call = Helper("parameter", {name, Of(variable.number)});
      call.With("comment", Literal(variable.description), Literal(""));
      code += Assignment(parameters_[i], call.Text());
      step_ = nullptr;
    }
    return code;
  }

  // Sketches. Each function takes the sketch's name and its place, as the first two arguments.

  using PartWriter::Figure;

  template <typename Other>
  Call Figure(const Other& /*figure*/, const Arguments& /*first*/) {
    return Refused("made from this kind of sketch");
  }

  // A section is traced from its present curves.
  Call Traced(const StrapSection& figure, const Sketch& sketch, Arguments arguments) {
    std::string formulas = figure.grow.formula;
    for (const auto& [name, number] : figure.params) formulas += number.formula;
    section_formulas_ += formulas;
    if (formulas.find('{') != std::string::npos) {
      Add(Helper("note_fixed",
                 {arguments.front(), Literal("its shape; to change that, build the part again")}));
    }
    return Traced(sketch, std::move(arguments));
  }

  Call Traced(const Sketch& sketch, Arguments arguments) {
    const auto local = [origin = Point{sketch.u.value, sketch.v.value}](Point point) {
      return fmt::format("{:.9f}, {:.9f}", point.x - origin.x, point.y - origin.y);
    };
    for (const Contour& contour : sketch.contours) {
      Arguments pieces;
      for (const Edge& edge : WithoutSlivers(WithChords(contour), kShortestNxCurveMm)) {
        pieces.push_back(fmt::format("({}{})", local(edge.from),
                                     edge.IsArc() ? ", " + local(edge.PointAt(0.5)) : ""));
      }
      arguments.push_back(Bracketed("[", pieces, "]"));
    }
    return Helper("traced", std::move(arguments));
  }

  // Writes a sketch when a step first uses it, and returns its variable.
  std::string SketchVariable(size_t index) {
    std::string& variable = sketches_[index];
    if (!variable.empty()) return variable;
    const Sketch& sketch = history_.sketches[index];
    if (sketch.on) return Refused("made from a sketch on a face").Text();
    if (!IsZero(sketch.grow)) return Refused("made from a sketch that is grown").Text();
    if (!IsZero(sketch.angle_deg) && !std::holds_alternative<Slot>(sketch.figure)) {
      return Refused("made from a turned sketch other than a slot").Text();
    }
    const std::optional<WorldPlane> plane = AsWorldPlane(sketch.plane);
    if (!plane) return Refused("made from a sketch whose plane is not xy, xz or yz").Text();
    const Call place = Helper("Place", {Literal(plane->name)})
                           .With("offset", Of(plane->offset), "0")
                           .With("u", Of(sketch.u), "0")
                           .With("v", Of(sketch.v), "0");
    const Arguments first{Label(sketch.path, sketch.id, "sketch"), place.Text()};
    const auto* section = std::get_if<StrapSection>(&sketch.figure);
    const auto figure = [&]<typename Type>(const Type& each) {
      return std::is_same_v<Type, DrawnBody> ? Traced(sketch, first) : Figure(each, first);
    };
    Call call = section ? Traced(*section, sketch, first) : std::visit(figure, sketch.figure);
    call.With("angle_deg", Of(sketch.angle_deg), "0");
    if (refused_.contains(step_->path)) return "";  // The next step that uses it is judged afresh.
    variable = names_.For(sketch.id, "sketch");
    code_ += Assignment(variable, call.Text());
    return variable;
  }

  // The shapes of solids.

  template <typename Other>
  Call Shape(const Other& /*shape*/) {
    return Refused("this kind of solid");
  }

  Call Shape(const Cuboid& box) {
    return Helper("block", {Label("block"), Of(box.size[0]), Of(box.size[1]), Of(box.size[2])})
        .With("centred", box.is_centred ? "" : "False");
  }

  Call Shape(const Cylinder& cylinder) {
    return Helper("cylinder", {Label("cylinder"), Of(Diameter(cylinder.radius)),
                               Of(cylinder.height), Direction(cylinder.axis)})
        .With("centred", cylinder.is_centred ? "" : "False");
  }

  Call Shape(const Sphere& sphere) {
    return Helper("sphere", {Label("sphere"), Of(Diameter(sphere.radius))});
  }

  // A direction along a world axis that leaves a world plane is normal to it.
  Call Shape(const Extrude& extrude) {
    const std::string sketch = SketchVariable(extrude.sketch);
    const auto* distance = std::get_if<Number>(&extrude.end);
    if (distance == nullptr) return Refused("an extrude with no distance");
    if (!extrude.direction) return Refused("made from a sketch on a face");
    if (extrude.is_symmetric || !IsZero(extrude.draft_deg) || !IsZero(extrude.twist_deg)) {
      return Refused("an extrude that is symmetric, drafted or twisted");
    }
    return Helper("extrude",
                  {Label("extrude"), sketch, Of(*distance), Direction(*extrude.direction)});
  }

  Call Shape(const Revolve& revolve) {
    const std::string sketch = SketchVariable(revolve.sketch);
    return Helper("revolve",
                  {Label("revolve"), sketch, Direction(revolve.axis), Of(revolve.angle_deg)});
  }

  Call Shape(const Loft& loft) {
    if (!loft.is_ruled && loft.sketches.size() > 2) {
      return Refused("a smooth loft through more than two sections");
    }
    Arguments arguments{Label("through_curves")};
    for (const size_t sketch : loft.sketches) arguments.push_back(SketchVariable(sketch));
    for (size_t i = 1; i < loft.sketches.size(); ++i) {
      const Sketch& from = history_.sketches[loft.sketches[i - 1]];
      const Sketch& to = history_.sketches[loft.sketches[i]];
      const bool is_parallel = ValueOf(from.plane.z).IsParallelTo(ValueOf(to.plane.z));
      if (is_parallel && CurvesPairOff(from, to)) continue;
      const auto name = [](const Sketch& sketch) {
        return sketch.id.empty() ? sketch.path : Quoted(sketch.id);
      };
      Refuse(fmt::format("a loft from {} to {}, whose {}", name(from), name(to),
                         is_parallel ? "sides do not pair off" : "planes are not parallel"));
    }
    return Helper("through_curves", std::move(arguments));
  }

  // Patterns.

  Call Pattern(const char* function, const Number& count, const Number& pitch) {
    if (count.value < 2) Refuse("a pattern that makes no copy");
    return Helper(function, {Label("pattern"), Of(count), Of(pitch), Direction(step_->frame.z)});
  }

  template <typename Other>
  Call Layout(const Other& /*layout*/) {
    return Refused("a mirror, or a pattern that is neither linear nor circular");
  }

  Call Layout(const Repeat::Linear& row) { return Pattern("linear", row.count, row.spacing); }

  Call Layout(const Repeat::Circular& ring) {
    if ((ring.count.value - 1) * std::abs(ring.step_deg.value) >= 360) {
      Refuse("a pattern that goes round more than once");
    }
    if (!IsZero(step_->frame.origin)) Refuse("a pattern about a point other than the origin");
    return Pattern("circular", ring.count, ring.step_deg);
  }

  Arguments Patterns(const Task& task) {
    Arguments calls;
    for (const Step* step : task.repeats) {
      step_ = step;
      const auto& repeat = std::get<Repeat>(step->operation);
      Call call = std::visit([this](const auto& layout) { return Layout(layout); }, repeat.layout);
      if (repeat.of.size() > 1) Refuse("a pattern of several steps");
      for (const size_t place : repeat.of) {
        const Step& copied = history_.steps[place];
        if (std::holds_alternative<Repeat>(copied.operation))
          call.With("of", Label(copied.path, copied.id, "pattern"));
      }
      calls.push_back(call.Text());
    }
    step_ = task.source;
    return calls;
  }

  void WriteRepeat(const std::string& solid, const Task& task) {
    Arguments arguments = Patterns(task);
    arguments.insert(arguments.begin(), solid);
    Add(Helper("repeat", std::move(arguments)));
  }

  // Operations. Each changes the solid in its body's variable.

  template <typename Other>
  void Write(const Other& /*operation*/, const Task& /*task*/) {
    Refuse("this kind of step");
  }

  // Combines the tool with the task's body, or starts that body with it.
  void WriteBoolean(Boolean boolean, const std::string& tool, const Task& task) {
    std::string& body = bodies_[task.body];
    if (body.empty()) {
      body = tool;
    } else {
      Add(Helper(FunctionFor(boolean), {Label("combine"), body, tool}));
    }
  }

  void Write(const Solid& solid, const Task& task) {
    const Frame& frame = step_->frame;
    if (!frame.turns.empty()) Refuse("a rotated solid");
    if (solid.boolean == Boolean::kIntersect && !task.repeats.empty()) {
      Refuse("a solid that intersects, and that is then copied");
    }
    code_ += '\n';
    Call call = std::visit([this](const auto& shape) { return Shape(shape); }, solid.shape);
    if (!IsZero(frame.origin)) call.With("at", Of(frame.origin));
    const std::string variable = names_.For(step_->id, "solid");
    code_ += Assignment(variable, call.Text());
    if (!task.repeats.empty()) WriteRepeat(variable, task);
    WriteBoolean(solid.boolean, variable, task);
  }

  void Write(const Combine& combine, const Task& task) {
    if (combine.keeps_tool) return Refuse("a combine that keeps its tool");
    if (bodies_[task.body].empty()) code_ += '\n';
    WriteBoolean(combine.boolean, std::exchange(bodies_[combine.tool], {}), task);
  }

  void Write(const Hole& hole, const Task& task) {
    const Frame& frame = step_->frame;
    if (hole.tip_angle_deg) Refuse("a hole with a pointed tip");
    const Call drill =
        Helper("hole", {Label("hole"), bodies_[task.body], Of(hole.diameter), Direction(frame.z)});
    Call call = WithHoleSizes(WithHoleAt(drill, hole, frame), hole);
    Add(call.With("patterns", Bracketed("[", Patterns(task), "]"), "[]"));
  }

  void Write(const Blend& blend, const Task& task) {
    const std::string function = blend.is_chamfer ? "chamfer" : "edge_blend";
    const std::string& body = bodies_[task.body];
    if (blend.second) Refuse("a chamfer with two distances");
    const std::string edges = Edges(blend.edges, body, [this](const EdgeQuery& /*by_faces*/) {
      return Refused("a step whose edges are chosen by faces other than those of one direction");
    });
    Add(Helper(function, {Label(function), body, Of(blend.size), edges}));
  }

  void Write(const Shell& shell, const Task& task) {
    if (shell.is_outward) Refuse("a shell that grows outward");
    if (shell.open_faces && !IsPlainFacing(*shell.open_faces)) {
      return Refuse("a shell that opens faces other than those of one direction");
    }
    Add(Helper("shell", {Label("shell"), bodies_[task.body], Of(shell.thickness)})
            .With("open_face", shell.open_faces ? Direction(shell.open_faces->vector) : ""));
  }

  // This is a pattern of a whole body.
  void Write(const Repeat& /*repeat*/, const Task& task) { WriteRepeat(bodies_[task.body], task); }

  Rejection& rejection_;
  const Step* step_ = nullptr;     // This step is being written.
  std::set<std::string> refused_;  // These are the paths of the steps that were refused.
  std::string section_formulas_;   // The journal does not hold these formulas of sections.

  Names label_names_;
  std::map<std::string, std::string> labels_;  // These are the names in NX, by path.

  // These are the journal's variables. That of a body or a sketch is empty until it is made.
  std::vector<std::string> bodies_, sketches_;
};

}  // namespace
}  // namespace mechc::python

std::optional<std::string> mechc::WriteNxJournal(const part::History& history,
                                                 Rejection& rejection) {
  return python::JournalWriter(history, rejection).Journal();
}
