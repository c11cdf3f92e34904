#include "core/script/part_writer.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace mechc::python {

using namespace part;

bool IsZero(const Number& number) { return number.IsConstant() && number.value == 0; }

bool IsZero(const Vector& vector) {
  return std::ranges::all_of(vector, [](const Number& number) { return IsZero(number); });
}

std::optional<WorldPlane> AsWorldPlane(const Frame& frame) {
  const std::optional<WorldAxis> normal = AsWorldAxis(frame.z);
  const std::optional<WorldAxis> u = frame.x ? AsWorldAxis(*frame.x) : std::nullopt;
  if (!normal || !u || !IsZero(frame.offset)) return std::nullopt;
  const std::string name = std::string("xyz").erase(normal->index, 1);
  // On xz, u is x and v is z, so the right-handed normal is -y.
  if (u->Name() != std::string{'+', name[0]} || (normal->sign < 0) != (name == "xz")) {
    return std::nullopt;
  }
  Vector origin = frame.origin;
  Number offset = std::exchange(origin.at(normal->index), {});
  if (!IsZero(origin)) return std::nullopt;
  return WorldPlane{name, std::move(offset)};
}

bool IsPlainFacing(const FaceQuery& query) {
  return query.rule == FaceQuery::kFacing && query.makers.empty();
}

const char* FunctionFor(Boolean boolean) {
  if (boolean == Boolean::kAdd) return "unite";
  return boolean == Boolean::kCut ? "cut" : "intersect";
}

PartWriter::PartWriter(const History& history, const char* folder, const char* holder, Names names)
    : history_(history), names_(std::move(names)), folder_(folder), holder_(holder) {
  for (const Variable& variable : history.variables) {
    parameters_.push_back(names_.For(variable.name, "parameter"));
  }
}

std::string PartWriter::Function(const std::string& function) {
  return fmt::format("{}.{}", holder_, modules_.Use(folder_, function));
}

Call PartWriter::Helper(const std::string& function, Arguments arguments) {
  return Call(Function(function), std::move(arguments));
}

std::string PartWriter::Of(const Number& number) {
  Check(number);
  written_formulas_ += number.formula;
  return number.Spelt(parameters_);
}

Call PartWriter::Figure(const Rectangle& figure, Arguments first) {
  return Helper("rectangle", std::move(first))
      .With("width", Of(figure.width))
      .With("height", Of(figure.height))
      .With("corner_radius", Of(figure.corner_radius), "0");
}

Call PartWriter::Figure(const Circle& figure, Arguments first) {
  return Helper("circle", std::move(first)).With("radius", Of(figure.radius));
}

Call PartWriter::Figure(const Slot& figure, Arguments first) {
  return Helper("slot", std::move(first))
      .With("length", Of(figure.length))
      .With("width", Of(figure.width));
}

Call PartWriter::Figure(const RegularPolygon& figure, Arguments first) {
  return Helper("regular_polygon", std::move(first))
      .With("sides", Of(figure.sides))
      .With(figure.is_across_flats ? "across_flats" : "radius", Of(figure.size));
}

Call PartWriter::Figure(const Corners& figure, Arguments first) {
  for (const auto& [u, v, radius] : figure.corners) {
    first.push_back(IsZero(radius) ? Tuple(u, v) : Tuple(u, v, radius));
  }
  return Helper("polygon", std::move(first));
}

std::string PartWriter::Edges(const EdgeQuery& query, const std::string& body,
                              absl::FunctionRef<Call(const EdgeQuery&)> by_faces) {
  const auto term = [&](const EdgeQuery& each) {
    const std::string text = Edges(each, body, by_faces);
    return each.terms.empty() ? text : fmt::format("({})", text);
  };
  switch (query.rule) {
    case EdgeQuery::kEvery:
      return Helper("all_edges", {body}).Text();
    case EdgeQuery::kOfFaces:
      if (!IsPlainFacing(query.faces.front())) return by_faces(query).Text();
      return Helper("edges_facing", {body, Direction(query.faces.front().vector)}).Text();
    case EdgeQuery::kBetween:
      return by_faces(query).Text();
    case EdgeQuery::kParallel:
      return Helper("parallel_edges", {body, Direction(query.vector)}).Text();
    case EdgeQuery::kStraight:
      return Helper("straight_edges", {body}).Text();
    case EdgeQuery::kCircular:
      return Helper("circular_edges", {body}).Text();
    case EdgeQuery::kConcave:
      return Helper("concave_edges", {body}).Text();
    case EdgeQuery::kConvex:
      return Helper("convex_edges", {body}).Text();
    case EdgeQuery::kNear:
      return Helper("edges_near", {body, Of(query.vector)}).Text();
    case EdgeQuery::kWithId:
      throw std::logic_error("no script can select by id");
    case EdgeQuery::kNot:
      return Helper("all_edges", {body}).Text() + " - " + term(query.terms.front());
    case EdgeQuery::kAnyOf:
    case EdgeQuery::kAllOf:
      break;
  }
  return fmt::to_string(
      fmt::join(Mapped(query.terms, term), query.rule == EdgeQuery::kAnyOf ? " | " : " & "));
}

Call PartWriter::WithHoleAt(Call call, const Hole& hole, const Frame& frame) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_start = hole.has_start && frame.z.at(axis).value != 0;
    if (hole.is_centred.at(axis)) continue;
    call.With(is_start ? "start" : std::string{"xyz"[axis]}, Of(frame.origin.at(axis)));
  }
  return call;
}

Call PartWriter::WithHoleSizes(Call call, const Hole& hole) {
  const auto& bore = hole.counterbore;
  const auto& sink = hole.countersink;
  return call.With("depth", hole.depth ? Of(*hole.depth) : "")
      .With("counterbore", bore ? Tuple(bore->diameter, bore->depth) : "")
      .With("countersink", sink ? Tuple(sink->diameter, sink->angle_deg) : "")
      .With("tip_angle_deg", hole.tip_angle_deg ? Of(*hole.tip_angle_deg) : "");
}

}  // namespace mechc::python
