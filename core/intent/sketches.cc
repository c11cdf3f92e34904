#include "core/intent/sketches.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/frames.h"
#include "core/intent/kinds/kinds.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

size_t PointsIn(const Object& params) {
  size_t count = 0;
  for (const auto& [name, value] : params) {
    if (const auto* points = value.If<List>()) count += points->size();
  }
  return count;
}

void ReadPlace(Params& params, Draft& draft, Sketch& sketch) {
  sketch.plane = ReadPlane(params);
  const std::optional<WorldAxis> third =
      params.Raw("plane").If<Object>() == nullptr ? AsWorldAxis(sketch.plane.z) : std::nullopt;
  sketch.up = third ? WorldAxis{third->index}.AsVector() : sketch.plane.z;
  sketch.on = ReadFacePlane(params, draft);
  const bool is_from_centroid = params.Flag("from_centroid");
  if (sketch.on) {
    sketch.on->is_from_centroid = is_from_centroid;
  } else if (is_from_centroid) {
    params.Exclude({"from_centroid"}, "without on");
  }
  sketch.has_own_plane = params.Has("plane") || params.Has("offset") || sketch.on;
  sketch.u = params.Figure("u");
  sketch.v = params.Figure("v");
  sketch.angle_deg = params.FigureIfGiven("angle_deg").value_or(Number());
  sketch.grow = params.Figure("grow");
}

}  // namespace

const Kind& FacesObject() {
  static const Kind kind{
      "a profile of faces",
      "This is a profile that is made of flat faces of the body.",
      {{"faces", "This selects the faces, which must lie in one plane.", Param::kFaces},
       Coordinate("grow", "Their outline is offset outward by this many mm.").Or(0.0)}};
  return kind;
}

Sketches::Sketches(const std::vector<Entry>& entries, Draft& draft) : draft_(draft) {
  size_t points = 0;
  for (size_t i = 0; i < entries.size(); ++i) {
    ids_.Add(entries[i].id, i, Item("sketches", i) + ".id", draft.rejection);
    sources_.push_back({Item("sketches", i), entries[i].id, entries[i].kind, &entries[i].params});
    points += PointsIn(entries[i].params);
  }
  CountPoints(points, "sketches");
}

bool Sketches::CountPoints(size_t count, const std::string& path) {
  point_count_ += count;
  const auto fits = [&](size_t total, size_t most, std::string_view subject) {
    return CheckRange({.scope = Scope::kIntent,
                       .name = path,
                       .unit = "",
                       .value = static_cast<double>(total),
                       .subject = subject},
                      Between(0, most), draft_.rejection)
        .has_value();
  };
  are_too_large_ =
      are_too_large_ || !fits(point_count_, kMostPointsInAll, "the number of points in sketches") ||
      !fits(sources_.size(), kMostSketches, "the number of sketches, with those in steps,");
  return !are_too_large_;
}

std::optional<size_t> Sketches::Use(const Value& sketch, const std::string& path) {
  Rejection& rejection = draft_.rejection;
  if (reading_.size() > kMostCombineDepth) {
    rejection.Add(Fault(path, Reason::kBadValue,
                        fmt::format("is nested in more than {} combines", kMostCombineDepth)));
    return std::nullopt;
  }
  if (const auto* object = sketch.If<Object>()) return UseInline(*object, path);
  const auto* id = sketch.If<std::string>();
  if (id == nullptr) {
    rejection.Add(MustBe(path, sketch, "a sketch, or the id of one"));
    return std::nullopt;
  }
  const std::optional<size_t> number = ids_.Find(*id);
  const auto fault = [&](Reason reason, std::string_view what) {
    return Fault(path, reason, fmt::format("names the sketch {}, which {}", Quoted(*id), what));
  };
  if (!number) {
    ids_.RejectUnknown(fault(Reason::kUnknownId, "is not in sketches"), *id, rejection);
  } else if (std::ranges::count(reading_, *number) > 0) {
    rejection.Add(fault(Reason::kConflict, "would then be made of itself"));
  } else {
    return UseNamed(*number, path);
  }
  return std::nullopt;
}

std::optional<size_t> Sketches::UseNamed(size_t number, const std::string& path) {
  if (const auto known = places_.find(number); known != places_.end()) {
    if (!known->second) return std::nullopt;
    const Sketch& sketch = used_[*known->second];
    const auto* figure = std::get_if<PathFigure>(&sketch.figure);
    const bool was_spine = figure != nullptr && figure->is_open && !figure->width;
    if (!sketch.on && !was_spine && !is_reading_spine_) return known->second;
    CountPoints(PointsIn(*sources_[number].params), path);
  }
  return Keep(number, Read(number));
}

std::optional<size_t> Sketches::UseProfile(const Value& profile, const std::string& path) {
  const auto* object = profile.If<Object>();
  const auto is_faces = [](const auto& field) { return SameName(field.first, "faces"); };
  if (object == nullptr || std::ranges::none_of(*object, is_faces)) return Use(profile, path);
  Params params(*object, path, FacesObject(), draft_.variables, draft_.rejection);
  Sketch sketch;
  sketch.path = path;
  sketch.on = {ReadFaceReference(params.Raw("faces"), params.Path("faces"), params, draft_)};
  sketch.grow = params.Figure("grow");
  sketch.figure = BodyFaces{};
  if (!params.IsSound()) return std::nullopt;
  used_.push_back(std::move(sketch));
  return used_.size() - 1;
}

std::optional<size_t> Sketches::UseSpine(const Value& sketch, const std::string& path) {
  is_reading_spine_ = true;
  const std::optional<size_t> place = Use(sketch, path);
  is_reading_spine_ = false;
  return place;
}

std::optional<size_t> Sketches::UseInline(const Object& object, const std::string& path) {
  static const Kind shape{"a sketch", "", {{"id", ""}, {"kind", ""}, {"params", ""}}};
  Rejection& rejection = draft_.rejection;
  const Params fields(object, path, shape, draft_.variables, rejection);
  const auto* id = fields.Raw("id").If<std::string>();
  const auto* params = fields.Raw("params").If<Object>();
  if (id == nullptr && fields.Has("id"))
    rejection.Add(MustBe(fields.Path("id"), fields.Raw("id"), "text"));
  if (params == nullptr)
    rejection.Add(MustBe(fields.Path("params"), fields.Raw("params"), "an object"));
  const size_t number = sources_.size();
  sources_.push_back({path, id != nullptr ? *id : "", fields.Raw("kind"), params});
  ids_.Add(sources_.back().id, number, fields.Path("id"), rejection);
  if (params == nullptr) return Keep(number, std::nullopt);
  CountPoints(PointsIn(*params), path);
  return Keep(number, Read(number));
}

std::optional<size_t> Sketches::Keep(size_t number, std::optional<Sketch> sketch) {
  places_[number] = sketch ? std::optional(used_.size()) : std::nullopt;
  if (sketch) used_.push_back(*std::move(sketch));
  return places_[number];
}

void Sketches::ReadTheRest() {
  for (size_t i = 0; i < sources_.size(); ++i) {
    if (!places_.contains(i)) Keep(i, Read(i));
  }
}

std::optional<Sketch> Sketches::Read(size_t number) {
  if (are_too_large_) return std::nullopt;
  const Source source = sources_[number];
  const SketchKind* kind = FindKind(SketchKinds(), source.kind, source.path, draft_.rejection);
  if (kind == nullptr) return std::nullopt;

  Sketch sketch;
  sketch.path = source.path;
  sketch.id = source.id;
  Params params(*source.params, source.path + ".params", *kind, draft_.variables, draft_.rejection);
  ReadPlace(params, draft_, sketch);
  reading_.push_back(number);
  kind->read(params, draft_, sketch);
  reading_.pop_back();
  if (!params.IsSound() || are_too_large_) return std::nullopt;
  for (Contour& contour : sketch.contours)
    contour = Placed(std::move(contour), {sketch.u.value, sketch.v.value}, sketch.angle_deg.value);
  return sketch;
}

}  // namespace mechc::part
