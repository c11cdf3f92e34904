#include "core/intent/sketches.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/frames.h"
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
  return Joined(std::move(params),
                {Coordinate("u", "Its centre or origin lies this many mm along u.").Or(0.0),
                 Coordinate("v", "Its centre or origin lies this many mm along v.").Or(0.0)});
}

const std::vector<SketchKind>& SketchKinds() {
  static const auto kinds = Sharing<SketchKind>(
      PlaneParams(),
      {{{"rectangle", "This is a rectangle, with sharp or round corners.",
         WithOrigin({Size("width", "This is its size along u, in mm."),
                     Size("height", "This is its size along v, in mm."),
                     Param{.name = "corner_radius",
                           .description = "All four corners have this radius, in mm.",
                           .range = kRadii}
                         .Or(0.0)})},
        ReadRectangle},
       {{"circle", "This is a circle.", WithOrigin(RadiusParams()), {"radius", "diameter"}},
        ReadCircle},
       {{"slot", "This is a slot with round ends.",
         WithOrigin(
             {Size("length", "This is its whole length in mm, along u before it is turned."),
              Size("width", "This is its width, in mm."),
              Angle("angle_deg", "It is turned this many degrees from +u toward +v.", -360, 360)
                  .Or(0.0)})},
        ReadSlot},
       {{"regular_polygon",
         "This is a regular polygon, with a corner that points along +u.",
         WithOrigin(
             {Count("sides", "It has this many sides.", Between(3, 360)),
              Size("across_flats",
                   "This is the diameter of the circle inside it, in mm. Give this or radius.")
                  .Or(),
              Size("radius",
                   "This is the distance to its corners, in mm. Give this or across_flats.")
                  .Or()}),
         {"across_flats", "radius"}},
        ReadRegularPolygon},
       PolygonKind(),
       SectionKind()});
  return kinds;
}

Sketches::Sketches(const std::vector<Entry>& entries, Variables& variables, Rejection& rejection)
    : entries_(entries),
      variables_(variables),
      rejection_(rejection),
      sketch_count_(entries.size()) {
  for (size_t i = 0; i < entries.size(); ++i) {
    ids_.Add(entries[i].id, i, Item("sketches", i) + ".id", rejection);
    CountPoints(entries[i].params);
  }
  CheckSize("sketches");
}

void Sketches::CountPoints(const Object& params) {
  for (const auto& [name, value] : params) {
    if (const auto* points = value.If<List>()) point_count_ += points->size();
  }
}

void Sketches::CheckSize(const std::string& path) {
  const auto fits = [&](size_t count, size_t most, std::string_view subject) {
    return CheckRange({.scope = Scope::kIntent,
                       .name = path,
                       .unit = "",
                       .value = static_cast<double>(count),
                       .subject = subject},
                      Between(0, most), rejection_)
        .has_value();
  };
  are_too_large_ =
      are_too_large_ || !fits(point_count_, kMostPointsInAll, "the number of points in sketches") ||
      !fits(sketch_count_, kMostSketches, "the number of sketches, with those in steps,");
}

std::optional<size_t> Sketches::Use(const Value& sketch, const std::string& path) {
  if (const auto* object = sketch.If<Object>()) return UseInline(*object, path);
  const auto* id = sketch.If<std::string>();
  if (id == nullptr) {
    rejection_.Add(MustBe(path, sketch, "a sketch, or the id of one"));
    return std::nullopt;
  }
  const std::optional<size_t> number = ids_.Find(*id);
  if (!number) {
    ids_.RejectUnknown(
        Fault(path, Reason::kUnknownId,
              fmt::format("names the sketch {}, which is not in sketches", Quoted(*id))),
        *id, rejection_);
    return std::nullopt;
  }
  return places_.contains(*number) ? places_[*number] : Keep(*number, ReadListed(*number));
}

std::optional<size_t> Sketches::UseInline(const Object& object, const std::string& path) {
  static const Kind shape{"a sketch", "", {{"id", ""}, {"kind", ""}, {"params", ""}}};
  const Params fields(object, path, shape, variables_, rejection_);
  const auto* id = fields.Raw("id").If<std::string>();
  const auto* params = fields.Raw("params").If<Object>();
  if (id == nullptr && fields.Has("id"))
    rejection_.Add(MustBe(fields.Path("id"), fields.Raw("id"), "text"));
  if (params == nullptr)
    rejection_.Add(MustBe(fields.Path("params"), fields.Raw("params"), "an object"));
  const size_t number = sketch_count_++;
  const std::string name = id != nullptr ? *id : "";
  ids_.Add(name, number, fields.Path("id"), rejection_);
  if (params == nullptr) return Keep(number, std::nullopt);
  CountPoints(*params);
  CheckSize(path);
  return Keep(number, Read(path, name, fields.Raw("kind"), *params));
}

std::optional<size_t> Sketches::Keep(size_t number, std::optional<Sketch> sketch) {
  places_[number] = sketch ? std::optional(used_.size()) : std::nullopt;
  if (sketch) used_.push_back(*std::move(sketch));
  return places_[number];
}

void Sketches::ReadTheRest() {
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (!places_.contains(i)) ReadListed(i);
  }
}

std::optional<Sketch> Sketches::ReadListed(size_t index) {
  const Entry& entry = entries_[index];
  return Read(Item("sketches", index), entry.id, entry.kind, entry.params);
}

std::optional<Sketch> Sketches::Read(const std::string& path, const std::string& id,
                                     const Value& kind_name, const Object& given) {
  if (are_too_large_) return std::nullopt;
  const SketchKind* kind = FindKind(SketchKinds(), kind_name, path, rejection_);
  if (kind == nullptr) return std::nullopt;

  Sketch sketch;
  sketch.path = path;
  sketch.id = id;
  Params params(given, path + ".params", *kind, variables_, rejection_);
  sketch.plane = ReadPlane(params);
  const std::optional<WorldAxis> third =
      params.Raw("plane").If<Object>() == nullptr ? AsWorldAxis(sketch.plane.z) : std::nullopt;
  sketch.up = third ? WorldAxis{third->index}.AsVector() : sketch.plane.z;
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
