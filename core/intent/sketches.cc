#include "core/intent/sketches.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

void ReadRectangle(Params& params, Sketch& sketch) {
  const Rectangle figure{params.Figure("width"), params.Figure("height"),
                         params.Figure("corner_radius")};
  const double most = std::min(figure.width.value, figure.height.value) / 2;
  params.AtMost("corner_radius", figure.corner_radius, most, "to fit the shorter side",
                Reason::kRadiusDoesNotFit);
  sketch.figure = figure;
  sketch.loops = {RoundedRectangle(figure.width.value, figure.height.value,
                                   std::min(figure.corner_radius.value, most))};
}

void ReadCircle(Params& params, Sketch& sketch) {
  const Circle figure{params.Radius()};
  const double radius = figure.radius.value;
  sketch.figure = figure;
  sketch.loops = {RoundedRectangle(2 * radius, 2 * radius, radius)};
}

void ReadSlot(Params& params, Sketch& sketch) {
  const Slot figure{params.Figure("length"), params.Figure("width"), params.Figure("angle_deg")};
  const double width = figure.width.value;
  params.AtLeast("length", figure.length, width, "to hold the two round ends");
  sketch.figure = figure;
  sketch.loops = {Placed(RoundedRectangle(std::max(figure.length.value, width), width, width / 2),
                         {}, figure.angle_deg.value)};
}

void ReadRegularPolygon(Params& params, Sketch& sketch) {
  const bool is_across_flats = params.Has("across_flats");
  const RegularPolygon figure{params.Figure("sides"),
                              params.Figure(is_across_flats ? "across_flats" : "radius"),
                              is_across_flats};
  const double flats_per_radius = 2 * Direction(180 / figure.sides.value).x;
  sketch.figure = figure;
  sketch.loops = {RegularLoop(static_cast<int>(figure.sides.value),
                              figure.size.value / (is_across_flats ? flats_per_radius : 1))};
}

}  // namespace

std::vector<Param> WithOrigin(std::vector<Param> params) {
  params.push_back(Coordinate("u", "Where its centre or origin lies").Or(0.0));
  params.push_back(Coordinate("v", "Where its centre or origin lies").Or(0.0));
  return params;
}

const std::vector<SketchKind>& SketchKinds() {
  static const auto kinds = Sharing<SketchKind>(
      {Word("plane", "xy has u = x and v = y; xz has u = x and v = z; yz has u = y and v = z",
            {"xy", "xz", "yz"})
           .Or("xy"),
       Coordinate("offset", "Where the plane lies on the third axis").Or(0.0)},
      {{{"rectangle", "A rectangle, with sharp or round corners",
         WithOrigin({Size("width", "Along u"), Size("height", "Along v"),
                     Param{.name = "corner_radius", .description = "Of all four", .range = kRadii}
                         .Or(0.0)})},
        ReadRectangle},
       {{"circle",
         "A circle",
         WithOrigin({Size("radius", "Or diameter").Or(), Size("diameter", "Or radius").Or()}),
         {"radius", "diameter"}},
        ReadCircle},
       {{"slot", "A slot with round ends",
         WithOrigin({Size("length", "Overall, along u before it is turned"),
                     Size("width", "Across"),
                     Angle("angle_deg", "Turns it from +u toward +v", -360, 360).Or(0.0)})},
        ReadSlot},
       {{"regular_polygon",
         "A regular polygon, with a corner that points along +u",
         WithOrigin({Count("sides", "How many", Between(3, 360)),
                     Size("across_flats", "The diameter of the circle inside it. Or radius").Or(),
                     Size("radius", "To the corners. Or across_flats").Or()}),
         {"across_flats", "radius"}},
        ReadRegularPolygon},
       PolygonKind(),
       SectionKind()});
  return kinds;
}

Sketches::Sketches(const std::vector<Entry>& entries, Variables& variables, Rejection& rejection)
    : entries_(entries), variables_(variables), rejection_(rejection) {
  size_t point_count = 0;
  for (size_t i = 0; i < entries.size(); ++i) {
    ids_.Add(entries[i].id, i, Item("sketches", i) + ".id", rejection);
    for (const auto& [name, value] : entries[i].params) {
      if (const auto* points = value.If<List>()) point_count += points->size();
    }
  }
  are_too_large_ =
      !CheckCount("sketches", point_count, "points", Between(0, kMostPointsInAll), rejection);
}

std::optional<size_t> Sketches::Use(const Value& id, const std::string& path) {
  const auto* text = id.If<std::string>();
  if (text == nullptr) {
    rejection_.Add(MustBe(path, id, "the id of a sketch"));
    return std::nullopt;
  }
  const std::optional<size_t> index = ids_.Find(*text);
  if (!index) {
    const Violation fault =
        Fault(path, Reason::kUnknownId,
              fmt::format("names the sketch {}, which is not in sketches", Quoted(*text)));
    rejection_.Add(rejection_.is_full() ? fault : ids_.WithNearest(fault, *text));
    return std::nullopt;
  }
  if (!places_.contains(*index)) {
    std::optional<Sketch> sketch = Read(*index);
    places_[*index] = sketch ? std::optional(used_.size()) : std::nullopt;
    if (sketch) used_.push_back(*std::move(sketch));
  }
  return places_[*index];
}

void Sketches::ReadTheRest() {
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (!places_.contains(i)) Read(i);
  }
}

std::optional<Sketch> Sketches::Read(size_t index) {
  if (are_too_large_) return std::nullopt;
  const Entry& entry = entries_[index];
  Sketch sketch;
  sketch.step = {Item("sketches", index), entry.id};
  const SketchKind* kind = FindKind(SketchKinds(), entry, sketch.step.path, rejection_);
  if (kind == nullptr) return std::nullopt;

  Params params(entry.params, sketch.step.path, *kind, variables_, rejection_);
  sketch.normal = static_cast<int>(std::string_view("xyz").find_first_not_of(params.Word("plane")));
  sketch.offset = params.Figure("offset");
  if (FindByName(kind->params, "u") != nullptr) {
    sketch.u = params.Figure("u");
    sketch.v = params.Figure("v");
  }
  kind->read(params, sketch);
  if (!params.IsSound()) return std::nullopt;
  for (Loop& loop : sketch.loops) {
    loop = Placed(WithoutSlivers(loop, kShortestCadEdgeMm / 2), {sketch.u.value, sketch.v.value});
  }
  return sketch;
}

}  // namespace mechc::part
