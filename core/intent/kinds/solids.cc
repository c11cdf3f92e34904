// The kinds that build a solid and combine it with their body.

#include <fmt/format.h>

#include "core/intent/frames.h"
#include "core/intent/kinds/kinds.h"
#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

using Shape = Solid::Shape;

Shape ReadBox(Params& params, Sketches& /*sketches*/) {
  return Cuboid{{params.Figure("length"), params.Figure("width"), params.Figure("height")},
                params.Flag("centered")};
}

Shape ReadCylinder(Params& params, Sketches& /*sketches*/) {
  return Cylinder{params.Radius(), params.Figure("height"), params.Direction("axis"),
                  params.Flag("centered")};
}

Shape ReadSphere(Params& params, Sketches& /*sketches*/) { return Sphere{params.Radius()}; }

Shape ReadExtrude(Params& params, Sketches& sketches) {
  const std::optional<size_t> place = sketches.Use(params.Raw("profile"), params.Path("profile"));
  const Vector up = place ? sketches.used()[*place].up : WorldAxis{}.AsVector();
  Extrude extrude{place.value_or(0), params.Figure("distance"),
                  params.Has("direction") ? params.Direction("direction") : up};
  if (place && params.IsSound() && ValueOf(extrude.direction).IsNormalTo(ValueOf(up))) {
    std::vector<std::string> ways;
    if (const std::optional<WorldAxis> normal = AsWorldAxis(up))
      ways = {WorldAxis{normal->index, 1}.Name(), WorldAxis{normal->index, -1}.Name()};
    params.Reject("direction", Reason::kBadValue,
                  fmt::format("is {}, which lies in the sketch's plane; {}{}",
                              DirectionInWords(extrude.direction),
                              ways.empty() ? "leave it out to use the normal" : "choose from ",
                              fmt::join(ways, ", ")),
                  ways);
  }
  return extrude;
}

void RejectAxis(const Sketch& sketch, const Vector& axis, Params& params) {
  std::vector<std::string> ways;
  for (int index = 0; index < 3; ++index) {
    const WorldAxis way{index};
    if (ValueOf(way.AsVector()).IsNormalTo(ValueOf(sketch.plane.z))) ways.push_back(way.Name());
  }
  params.Reject(
      "axis", Reason::kBadValue,
      fmt::format(
          "is {}, which is {} the sketch's plane; {}{}, or put the sketch on another plane",
          DirectionInWords(axis),
          ValueOf(axis).IsParallelTo(ValueOf(sketch.plane.z)) ? "normal to" : "not parallel to",
          ways.empty() ? "give an axis that is" : "choose from ", fmt::join(ways, ", ")),
      ways);
}

void CheckAxis(const Sketch& sketch, const Vector& axis, Params& params) {
  const Axes plane = AxesOf(sketch.plane);
  if (!ValueOf(axis).IsNormalTo(plane.z)) return RejectAxis(sketch, axis, params);
  // This measures the outline across the axis, in the direction that is nearer to +u or +v.
  Xyz across = plane.z.Cross(ValueOf(axis)).Unit();
  if (across.Dot(plane.x + plane.y) < 0) across = across * -1;
  const double angle_deg = Degrees(std::atan2(across.Dot(plane.y), across.Dot(plane.x)));
  const double start = across.Dot(plane.origin);
  const Box bounds = Bounds(Placed(sketch.loops.front(), {start, 0}, -angle_deg));
  if (bounds.min.x >= -kToleranceMm || bounds.max.x <= kToleranceMm) return;
  const char* measure = start != 0                     ? "a distance"
                        : across.IsParallelTo(plane.x) ? "u"
                        : across.IsParallelTo(plane.y) ? "v"
                                                       : "a distance";
  params.Reject("profile", Reason::kCrossesItself,
                fmt::format("runs from {} = {:g} to {:g}, but must stay on one side of the axis",
                            measure, bounds.min.x, bounds.max.x));
}

Shape ReadRevolve(Params& params, Sketches& sketches) {
  const std::optional<size_t> place = sketches.Use(params.Raw("profile"), params.Path("profile"));
  Revolve revolve{place.value_or(0), params.Direction("axis"), params.Figure("angle_deg")};
  if (place && params.IsSound()) CheckAxis(sketches.used()[*place], revolve.axis, params);
  return revolve;
}

// It stops one id past the limit, which is enough for the list to be rejected.
List SplitAtCommas(std::string_view text) {
  List ids;
  while (!text.empty() && ids.size() <= kMostLoftSections) {
    const std::string_view id = text.substr(0, text.find(','));
    text.remove_prefix(std::min(id.size() + 1, text.size()));
    if (!Trimmed(id).empty()) ids.emplace_back(std::string(Trimmed(id)));
  }
  return ids;
}

void CheckSections(const Loft& loft, const std::vector<Sketch>& sketches, Params& params) {
  Xyz last_rise;
  for (size_t i = 0; i < loft.sketches.size() && params.IsSound(); ++i) {
    const Sketch& sketch = sketches[loft.sketches[i]];
    const std::string name = Item("sections", i);
    if (sketch.loops.size() > 1) {
      params.Reject(name, Reason::kBadValue,
                    "has holes, which a loft cannot take; set the sketch's loops to outer");
    }
    if (i == 0) continue;
    const Sketch& before = sketches[loft.sketches[i - 1]];
    const Axes from = AxesOf(before.plane);
    const Axes to = AxesOf(sketch.plane);
    const bool is_parallel = from.z.IsParallelTo(to.z);
    const Xyz rise = is_parallel ? to.z * to.z.Dot(to.origin - from.origin) : Xyz();
    if (is_parallel && rise.Length() < kLeastSizeMm - kToleranceMm) {
      params.Reject(name, Reason::kBadValue,
                    "lies in the plane of the section before it; give their sketches different "
                    "offsets");
    } else if (rise.Dot(last_rise) < 0) {
      params.Reject(name, Reason::kCrossesItself,
                    "turns back; list the sections in the order of their offsets");
    }
    last_rise = rise;
  }
}

Shape ReadLoft(Params& params, Sketches& sketches) {
  Loft loft{.sketches = {}, .is_ruled = params.Flag("ruled")};
  const std::string path = params.Path("sections");
  const Value& given = params.Raw("sections");
  const auto* text = given.If<std::string>();
  const List split = text != nullptr ? SplitAtCommas(*text) : List();
  const List* ids = text != nullptr ? &split : given.If<List>();
  if (ids == nullptr) {
    params.rejection.Add(MustBe(path, given, "a list of sketches or their ids"));
    return loft;
  }
  if (!CheckCount(path, ids->size(), "sketches", Between(2, kMostLoftSections), params.rejection)) {
    return loft;
  }
  for (size_t i = 0; i < ids->size(); ++i) {
    const auto place = sketches.Use((*ids)[i], text != nullptr ? path : Item(path, i));
    if (place) loft.sketches.push_back(*place);
  }
  if (loft.sketches.size() == ids->size()) CheckSections(loft, sketches.used(), params);
  return loft;
}

template <Shape ReadShape(Params&, Sketches&)>
void ReadSolid(Params& params, Draft& draft, Step& step) {
  Shape shape = ReadShape(params, draft.sketches);
  step.frame = ReadPlacement(params);
  step.operation = Solid{std::move(shape), ReadBoolean(params)};
}

}  // namespace

std::vector<StepKind> SolidKinds() {
  const Param profile{"profile", "This is the sketch that is swept.", Param::kSketch};
  return Sharing<StepKind>(
      Joined(PlacementParams(), {BooleanParam()}),
      {{{"box",
         "This is a box along the world's axes.",
         {Size("length", "This is its size along x, in mm."),
          Size("width", "This is its size along y, in mm."),
          Size("height", "This is its size along z, in mm."),
          Flag("centered", "If true, its centre is at [x, y, z]. If false, its lowest corner is.",
               true)}},
        ReadSolid<ReadBox>},
       {{"cylinder",
         "This is a cylinder.",
         Joined(RadiusParams(),
                {Size("height", "This is its length along its axis, in mm."),
                 Param{"axis", "It runs this way from its base.", Param::kDirection}.Or("+z"),
                 Flag("centered", "If true, its centre is at [x, y, z]. If false, its base is.",
                      true)}),
         {"radius", "diameter"}},
        ReadSolid<ReadCylinder>},
       {{"sphere",
         "This is a sphere, with its centre at [x, y, z].",
         RadiusParams(),
         {"radius", "diameter"}},
        ReadSolid<ReadSphere>},
       {{"extrude",
         "An extrude sweeps a sketch straight out of its plane.",
         {profile, Size("distance", "The sketch is swept this many mm."),
          Param{"direction",
                "The sketch is swept this way. Left out, it goes along the positive third axis, or "
                "along its plane's normal.",
                Param::kDirection}
              .Or()}},
        ReadSolid<ReadExtrude>},
       {{"revolve",
         "A revolve sweeps a sketch about an axis through the world's origin. The sketch must not "
         "cross that axis.",
         {profile,
          {"axis", "The axis runs this way, which must be parallel to the sketch's plane.",
           Param::kDirection},
          Angle("angle_deg", "The sketch is swept this many degrees, right-handed about the axis.",
                0.001, 360)
              .Or(360.0)}},
        ReadSolid<ReadRevolve>},
       {{"loft",
         "A loft is a skin through sketches, with the least twist.",
         {{"sections", "These are the sketches, in order. Their ids may also be joined by commas.",
           Param::kSketches},
          Flag("ruled",
               "If true, the skin runs straight from each sketch to the next. If false, it is "
               "smooth.",
               false)}},
        ReadSolid<ReadLoft>}});
}

}  // namespace mechc::part
