// Writes a part's build123d script: an assignment for each parameter, then calls for each task.
//
// Each figure, shape and operation has one function here or in PartWriter, which says what Python
// to call. The variants are visited exhaustively, so a new one does not compile until it has its
// function.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/rejection/names.h"
#include "core/script/part_writer.h"
#include "core/script/scripts.h"
#include "core/section/catalogue.h"

namespace mechc::python {
namespace {

using namespace part;

constexpr const char* kOrigin = "(0, 0, 0)";
constexpr const char* kOriginalPlace = "mechc.ORIGINAL";

// The worker also lofts by another method beyond this many sections.
constexpr size_t kMostSectionsOfKernelLoft = 5;

std::string Bool(bool value) { return value ? "True" : "False"; }

class ScriptWriter final : PartWriter {
 public:
  explicit ScriptWriter(const History& history)
      : PartWriter(history, "solid", "mechc",
                   Names{"mechc", "part", "PART_DESCRIPTION", "PART_NAME"}),
        tasks_(TasksOf(history)) {
    for (size_t i = 0; i < history.bodies.size(); ++i) {
      bodies_.push_back(i == kMainBody ? "part" : names_.For(history.bodies[i], "feature"));
    }
    for (const Sketch& sketch : history.sketches) {
      sketches_.push_back(names_.For(sketch.id, "sketch"));
    }
  }

  std::string Script() && {
    for (size_t i = 0; i < sketches_.size(); ++i) WriteSketch(history_.sketches[i], sketches_[i]);
    for (const Task& task : tasks_) {
      if (task.has_original) Introduce(task.source->path, task.source->id);
      std::visit([&](const auto& operation) { Write(operation, task); }, task.source->operation);
    }
    if (!tasks_.empty() && history_.IsAssembly()) WriteAssembly();
    const std::string save = history_.extras.empty() ? Save() : SaveAfterExtras();
    std::string script = modules_.Fill(
        "part_script", {{"parameters", Parameters()}, {"steps", code_}, {"main", save}});
    if (history_.extras.empty()) return script;
    return script + "\n# The Intent's extras, which mechc has neither read nor run.\n" +
           history_.extras;
  }

 private:
  // Values and statements.

  std::string Direction(const Vector& direction) override {
    const std::optional<WorldAxis> axis = AsWorldAxis(direction);
    return axis ? Literal(axis->Name()) : Of(direction);
  }

  std::string Plane(const Frame& frame) {
    if (const std::optional<WorldPlane> plane = AsWorldPlane(frame)) {
      return Helper("world_plane", {Literal(plane->name)})
          .With("offset", Of(plane->offset), "0")
          .Text();
    }
    return Helper("tilted_plane")
        .With("normal", Direction(frame.z))
        .With("origin", Of(frame.origin), kOrigin)
        .With("u", frame.x ? Direction(*frame.x) : "")
        .With("offset", Of(frame.offset), "0")
        .Text();
  }

  void Introduce(const std::string& path, const std::string& id) {
    if (!code_.empty()) code_ += '\n';
    code_ += fmt::format("# {}{}\n", path, id.empty() ? "" : ", " + Literal(id));
  }

  void Assign(const std::string& name, const Call& call) { code_ += Assignment(name, call.Text()); }

  // The start and the end of the script.

  std::string Parameters() {
    std::string code = Assignment("PART_NAME", Literal(history_.name)) +
                       Assignment("PART_DESCRIPTION", Literal(history_.description));
    if (!parameters_.empty()) code += "\n# Parameters, in mm and degrees.\n";
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const Variable& variable = history_.variables[i];
      std::vector<std::string> notes;
      if (variable.name != parameters_[i]) notes.push_back(Literal(variable.name));
      if (!variable.description.empty()) notes.push_back(Literal(variable.description));
      code +=
          Assignment(parameters_[i], Of(variable.number), fmt::to_string(fmt::join(notes, ": ")));
    }
    return code;
  }

  void WriteAssembly() {
    const Arguments components = Mapped(history_.results, [this](size_t body) {
      return Literal(history_.bodies[body]) + ": " + bodies_[body];
    });
    code_ += '\n';
    Assign("part", Helper("assembly", {Bracketed("{", components, "}")}));
  }

  std::string Save() { return Helper("save_step", {"part", "PART_NAME", "__file__"}).Text(); }

  // Extras change `part`. In an Intent of features they change the variable of the last feature
  // instead, or set `body` if there is none.
  std::string SaveAfterExtras() {
    std::string result = tasks_.empty() ? "body" : "part";
    if (!tasks_.empty() && history_.steps_path == "features") {
      result = bodies_.back();
      code_ += Assignment(result, "part");
    }
    return Helper("save_at_exit", {"lambda: " + result, "PART_NAME", "__file__"}).Text();
  }

  // Sketches.

  using PartWriter::Figure;

  Call Figure(const StrapSection& figure, Arguments first) {
    const Profile& profile = *FindByName(Catalogue(), figure.profile);
    first.push_back("mechc." + modules_.UseLayout(profile.name));
    Call call = Helper("section_outline", std::move(first));
    for (const auto& [name, number] : figure.params) call.With(name, Of(number));
    for (const Parameter& own : std::span(profile.parameters).subspan(kFirstOwnParameter)) {
      const auto is_own = [&](const auto& given) { return given.first == own.name; };
      if (own.default_value && std::ranges::none_of(figure.params, is_own)) {
        call.With(own.name, fmt::to_string(*own.default_value));
      }
    }
    return call.With("outer_only", Bool(figure.is_outer_only), "False")
        .With("grow", Of(figure.grow), "0");
  }

  void WriteSketch(const Sketch& sketch, const std::string& name) {
    const Call outline =
        std::visit([this](const auto& figure) { return Figure(figure, {}); }, sketch.figure);
    Introduce(sketch.path, sketch.id);
    Assign(name, Helper("place_sketch", {outline.Text(), Plane(sketch.plane)})
                     .With("u", Of(sketch.u), "0")
                     .With("v", Of(sketch.v), "0"));
  }

  // The shapes of solids.

  Call Shape(const Cuboid& box) {
    return Helper("make_box", {Of(box.size[0]), Of(box.size[1]), Of(box.size[2])})
        .With("centered", Bool(box.is_centred), "True");
  }

  Call Shape(const Cylinder& cylinder) {
    return Helper("make_cylinder")
        .With("radius", Of(cylinder.radius))
        .With("height", Of(cylinder.height))
        .With("axis", Direction(cylinder.axis), Literal("+z"))
        .With("centered", Bool(cylinder.is_centred), "True");
  }

  Call Shape(const Sphere& sphere) {
    return Helper("make_sphere").With("radius", Of(sphere.radius));
  }

  Call Shape(const Extrude& extrude) {
    return Helper("make_extrude",
                  {sketches_[extrude.sketch], Of(extrude.distance), Direction(extrude.direction)});
  }

  Call Shape(const Revolve& revolve) {
    return Helper("make_revolve", {sketches_[revolve.sketch], Direction(revolve.axis)})
        .With("angle_deg", Of(revolve.angle_deg), "360");
  }

  Call Shape(const Loft& loft) {
    const Arguments sections = Mapped(loft.sketches, [this](size_t i) { return sketches_[i]; });
    const std::string list = Bracketed("[", sections, "]");
    if (!loft.is_ruled && sections.size() > kMostSectionsOfKernelLoft) {
      return Helper("make_spline_loft", {list});
    }
    return Helper("make_loft", {list}).With("ruled", Bool(loft.is_ruled), "False");
  }

  // Patterns and mirrors. The script works out their places, so that it follows an edited count.

  Call Layout(const Repeat::Linear& row, const Frame& frame) {
    return Helper("linear_pattern")
        .With("count", Of(row.count))
        .With("spacing", Of(row.spacing))
        .With("axis", Direction(frame.z));
  }

  Call Layout(const Repeat::Circular& ring, const Frame& frame) {
    return Helper("circular_pattern")
        .With("count", Of(ring.count))
        .With("step_deg", Of(ring.step_deg))
        .With("axis", Direction(frame.z))
        .With("about", Of(frame.origin), kOrigin);
  }

  Call Layout(const Repeat::Offsets& list, const Frame& /*frame*/) {
    const Arguments offsets = Mapped(list.offsets, [this](const Vector& each) { return Of(each); });
    return Helper("offset_pattern", {Bracketed("[", offsets, "]")});
  }

  Call Layout(const Repeat::Reflection& /*reflection*/, const Frame& frame) {
    return Helper("mirror", {Plane(frame)});
  }

  // Assigns the places where a Repeat puts new copies of `source`, and returns that variable.
  std::string WriteCopies(const Step& step, const Step& source) {
    const auto& repeat = std::get<Repeat>(step.operation);
    std::set<std::string>& copies = copies_[{&step, &source}];
    for (const size_t earlier : repeat.of) {
      std::ranges::copy(copies_[{&history_.steps[earlier], &source}],
                        std::inserter(copies, copies.end()));
    }
    std::string of = kOriginalPlace;
    for (const std::string& variable : copies) of += " + " + variable;

    std::string& name = pattern_variables_[{&step, of}];
    if (&step != &source) Introduce(step.path, step.id);
    if (name.empty()) {
      name = names_.For(step.id, "pattern");
      const auto layout = [&](const auto& each) { return Layout(each, step.frame); };
      Assign(name, std::visit(layout, repeat.layout).With("of", of, kOriginalPlace));
    }
    copies.insert(name);
    return name;
  }

  // Returns an expression for all the places of a task.
  std::string WritePlaces(const Task& task) {
    std::vector<std::string> terms;
    if (task.has_original) terms.emplace_back(kOriginalPlace);
    for (const Step* repeat : task.repeats) terms.push_back(WriteCopies(*repeat, *task.source));
    return fmt::to_string(fmt::join(terms, " + "));
  }

  // Returns the arguments of a boolean for a solid in all the places of a task.
  std::string WriteTools(const std::string& solid, const Task& task) {
    if (task.repeats.empty()) return solid;
    return fmt::format("*{}", Helper("copies", {solid, WritePlaces(task)}).Text());
  }

  // Operations.

  void WritePlacement(const std::string& name, const Frame& frame) {
    if (!IsZero(frame.origin)) Assign(name, Call(name + ".translate", {Of(frame.origin)}));
    for (const Turn& turn : frame.turns) {
      Assign(name, Helper("rotate", {name, Direction(turn.axis), Of(turn.angle_deg)})
                       .With("about", Of(turn.about), kOrigin));
    }
  }

  // Combines the tools with the task's body, or starts that body with them.
  void WriteBoolean(Boolean boolean, const std::string& tools, const Task& task) {
    const std::string& body = bodies_[task.body];
    if (!started_.insert(task.body).second) {
      Assign(body, Helper(FunctionFor(boolean), {body, tools}));
    } else if (!task.repeats.empty()) {
      Assign(body, Helper("unite", {tools}));
    } else if (tools != body) {
      code_ += Assignment(body, tools);
    }
  }

  void Write(const Solid& solid, const Task& task) {
    std::string& name = originals_[task.source];
    if (task.has_original) {
      const bool is_whole_body = !started_.contains(task.body) && !task.is_copied_later;
      name = is_whole_body ? bodies_[task.body] : names_.For(task.source->id, "solid");
      Assign(name, std::visit([this](const auto& shape) { return Shape(shape); }, solid.shape));
      WritePlacement(name, task.source->frame);
    }
    WriteBoolean(solid.boolean, WriteTools(name, task), task);
  }

  void Write(const Combine& combine, const Task& task) {
    WriteBoolean(combine.boolean, bodies_[combine.tool], task);
    if (!combine.keeps_tool) started_.erase(combine.tool);
  }

  void Write(const Move& /*move*/, const Task& task) {
    WritePlacement(bodies_[task.body], task.source->frame);
  }

  void Write(const Hole& hole, const Task& task) {
    const std::string& body = bodies_[task.body];
    const Frame& frame = task.source->frame;
    std::string& name = originals_[task.source];
    if (task.has_original) {
      name = names_.For(task.source->id, "hole");
      const Call call = Helper("Hole", {body, Of(hole.diameter), Direction(frame.z)});
      Assign(name, WithHole(call, hole, frame));
    }
    const std::string places = WritePlaces(task);
    // The service does not build a part that has extras, so then the script makes this check.
    if (hole.axial_coordinate && !history_.extras.empty()) {
      const std::string axis = Literal(DirectionInWords(frame.z).substr(1));
      Call check = Helper("check_axial_coordinate", {body, name, axis, Of(*hole.axial_coordinate)});
      code_ += check.With("places", places, kOriginalPlace).Text() + '\n';
    }
    Assign(body, Helper("drill", {body, name}).With("places", places, kOriginalPlace));
  }

  void Write(const Blend& blend, const Task& task) {
    const std::string& body = bodies_[task.body];
    // A shell that follows blends needs the body as it was before each of them.
    const Task* end = tasks_.data() + tasks_.size();
    const Task* next = std::find_if(&task, end, [&](const Task& later) {
      return later.body == task.body && !std::holds_alternative<Blend>(later.source->operation);
    });
    if (next != end && std::holds_alternative<Shell>(next->source->operation)) {
      code_ += Assignment(unblended_[task.body].emplace_back(names_.For("unblended", "")), body);
    }
    Assign(body, Helper(blend.is_chamfer ? "chamfer_edges" : "fillet_edges",
                        {body, Of(blend.size), Edges(blend.edges, body)}));
  }

  void Write(const Shell& shell, const Task& task) {
    const std::string& body = bodies_[task.body];
    const std::string unblended = Bracketed("[", std::exchange(unblended_[task.body], {}), "]");
    Assign(body, Helper("hollow_out", {body, Of(shell.thickness)})
                     .With("open_face", shell.open_faces ? Direction(shell.open_faces->facing) : "")
                     .With("unblended", unblended, "[]"));
  }

  // This is a pattern or a mirror of a whole body.
  void Write(const Repeat& /*repeat*/, const Task& task) {
    std::string& name = originals_[task.source];
    if (task.has_original) {
      const std::string& body = bodies_[task.body];
      name = task.is_copied_later ? names_.For("original", "") : body;
      if (name != body) code_ += Assignment(name, body);
      started_.erase(task.body);  // The original is among the copies, which start the body anew.
    }
    WriteBoolean(Boolean::kAdd, WriteTools(name, task), task);
  }

  const std::vector<Task> tasks_;
  std::set<size_t> started_;  // These bodies exist at the present task.

  // The rest are names of the script's variables.
  std::vector<std::string> sketches_, bodies_;
  std::map<const Step*, std::string> originals_;  // A step that may be copied has its shape here.
  std::map<size_t, std::vector<std::string>> unblended_;
  // For a Repeat and a step that it copies, these hold the copies that the Repeat stands for.
  std::map<std::pair<const Step*, const Step*>, std::set<std::string>> copies_;
  // For a Repeat and the places that it copies, this holds the new places.
  std::map<std::pair<const Step*, std::string>, std::string> pattern_variables_;
};

}  // namespace
}  // namespace mechc::python

std::string mechc::WriteBuild123d(const part::History& history) {
  return python::ScriptWriter(history).Script();
}
