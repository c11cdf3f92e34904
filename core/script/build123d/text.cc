#include "core/script/build123d/text.h"

#include <fmt/format.h>

#include "core/script/formula_functions.h"

namespace mechc::python {

using namespace part;

ScriptText::ScriptText(const History& history)
    : PartWriter(history, "solid", "mechc",
                 Names{"mechc", "part", "PART_DESCRIPTION", "PART_NAME"}) {
  for (size_t i = 0; i < history.bodies.size(); ++i) {
    bodies_.push_back(i == kMainBody ? "part" : names_.For(history.bodies[i], "feature"));
  }
}

std::string ScriptText::Direction(const Vector& direction) {
  const std::optional<WorldAxis> axis = AsWorldAxis(direction);
  return axis ? Literal(axis->Name()) : Of(direction);
}

std::string ScriptText::Plane(const Frame& frame) {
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

void ScriptText::Introduce(const std::string& path, const std::string& id) {
  if (!code_.empty()) SkipLine();
  code_ += fmt::format("# {}{}\n", path, id.empty() ? "" : ", " + Literal(id));
}

std::string ScriptText::Keep(std::string_view stem, const std::string& value) {
  std::string name = NewName(stem, "step");
  Assign(name, value);
  return name;
}

void ScriptText::WritePlacement(const std::string& name, const Frame& frame) {
  if (!IsZero(frame.origin)) Assign(name, Call(name + ".translate", {Of(frame.origin)}));
  for (const Turn& turn : frame.turns) {
    Assign(name, Helper("rotate", {name, Direction(turn.axis), Of(turn.angle_deg)})
                     .With("about", Of(turn.about), kOrigin));
  }
}

std::string ScriptText::Parameters() {
  std::string code = Assignment("PART_NAME", Literal(history_.name)) +
                     Assignment("PART_DESCRIPTION", Literal(history_.description));
  if (!parameters_.empty()) code += "\n# Parameters, in mm and degrees.\n";
  for (size_t i = 0; i < parameters_.size(); ++i) {
    const Variable& variable = history_.variables[i];
    std::vector<std::string> notes;
    if (variable.name != parameters_[i]) notes.push_back(Literal(variable.name));
    if (!variable.description.empty()) notes.push_back(Literal(variable.description));
    code += Assignment(parameters_[i], Of(variable.number), fmt::to_string(fmt::join(notes, ": ")));
  }
  return code;
}

std::string ScriptText::Finished(const std::string& main) {
  const std::string parameters = Parameters();
  return modules_.Fill("part_script", {{"parameters", FunctionsIn(written_formulas_) + parameters},
                                       {"steps", code_},
                                       {"main", main}});
}

}  // namespace mechc::python
