#include "core/intent/kinds/solids.h"

#include <fmt/format.h>

namespace mechc::part {
namespace {

using Solid = decltype(Feature::solid);

Solid ReadBox(Params& params, Sketches& /*sketches*/) {
  return Cuboid{{params.Figure("length"), params.Figure("width"), params.Figure("height")},
                params.Flag("centered")};
}

Solid ReadCylinder(Params& params, Sketches& /*sketches*/) {
  return Cylinder{params.Radius(), params.Figure("height"), params.Direction("axis"),
                  params.Flag("centered")};
}

Solid ReadSphere(Params& params, Sketches& /*sketches*/) { return Sphere{params.Radius()}; }

Solid ReadExtrude(Params& params, Sketches& sketches) {
  const std::optional<size_t> place = sketches.Use(params.Raw("profile"), params.Path("profile"));
  const Heading normal{.axis = place ? sketches.used()[*place].normal : 0};
  Extrude extrude{place.value_or(0), params.Figure("distance"),
                  params.Has("direction") ? params.Direction("direction") : normal};
  if (place && params.IsSound() && extrude.direction.axis != normal.axis) {
    const std::vector ways{normal.Name(), Heading{normal.axis, -1}.Name()};
    params.Reject("direction", Reason::kBadValue,
                  fmt::format("is {}, which lies in the sketch's plane; choose from {}",
                              extrude.direction.Name(), fmt::join(ways, ", ")),
                  ways);
  }
  return extrude;
}

void CheckAxis(const Sketch& sketch, Heading axis, Params& params) {
  if (axis.axis == sketch.normal) {
    const std::vector ways{Heading{sketch.UAxis()}.Name(), Heading{sketch.VAxis()}.Name()};
    return params.Reject("axis", Reason::kBadValue,
                         fmt::format("is {}, which is normal to the sketch's plane; choose from "
                                     "{}, or put the sketch on another plane",
                                     axis.Name(), fmt::join(ways, ", ")),
                         ways);
  }
  const Box bounds = Bounds(sketch.loops.front());
  const bool is_about_u = axis.axis == sketch.UAxis();
  const auto across = is_about_u ? &Point::y : &Point::x;
  if (bounds.min.*across < -kToleranceMm && bounds.max.*across > kToleranceMm) {
    params.Reject("profile", Reason::kCrossesItself,
                  fmt::format("runs from {} = {:g} to {:g}, but must stay on one side of the axis",
                              is_about_u ? 'v' : 'u', bounds.min.*across, bounds.max.*across));
  }
}

Solid ReadRevolve(Params& params, Sketches& sketches) {
  const std::optional<size_t> place = sketches.Use(params.Raw("profile"), params.Path("profile"));
  Revolve revolve{place.value_or(0), params.Direction("axis"), params.Figure("angle_deg")};
  if (place && params.IsSound()) CheckAxis(sketches.used()[*place], revolve.axis, params);
  return revolve;
}

// One more than may be, at most.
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
  double last_rise = 0;
  for (size_t i = 0; i < loft.sketches.size() && params.IsSound(); ++i) {
    const Sketch& sketch = sketches[loft.sketches[i]];
    const std::string name = Item("sections", i);
    if (sketch.loops.size() > 1) {
      params.Reject(name, Reason::kBadValue,
                    "has holes, which a loft cannot take; set the sketch's loops to outer");
    }
    if (i == 0) continue;
    const Sketch& before = sketches[loft.sketches[i - 1]];
    const bool is_parallel = sketch.normal == before.normal;
    const double rise = is_parallel ? sketch.offset.value - before.offset.value : 0;
    if (is_parallel && std::abs(rise) < kLeastSizeMm - kToleranceMm) {
      params.Reject(name, Reason::kBadValue,
                    "lies in the plane of the section before it; give their sketches different "
                    "offsets");
    } else if (rise * last_rise < 0) {
      params.Reject(name, Reason::kCrossesItself,
                    "turns back; list the sections in the order of their offsets");
    }
    last_rise = rise;
  }
}

Solid ReadLoft(Params& params, Sketches& sketches) {
  Loft loft{.sketches = {}, .is_ruled = params.Flag("ruled")};
  const std::string path = params.Path("sections");
  const Value& given = params.Raw("sections");
  const auto* text = given.If<std::string>();
  const List split = text != nullptr ? SplitAtCommas(*text) : List();
  const List* ids = text != nullptr ? &split : given.If<List>();
  if (ids == nullptr) {
    params.rejection.Add(MustBe(path, given, "a list of sketch ids"));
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

}  // namespace

const std::vector<FeatureKind>& FeatureKinds() {
  static const Param radius = Size("radius", "Or diameter").Or();
  static const Param diameter = Size("diameter", "Or radius").Or();
  static const Param profile{"profile", "The id of a sketch", Param::kSketch};
  static const auto kinds = Sharing<FeatureKind>(
      {Coordinate("x", "Moves it, before its modifiers run").Or(0.0),
       Coordinate("y", "Moves it, before its modifiers run").Or(0.0),
       Coordinate("z", "Moves it, before its modifiers run").Or(0.0),
       Word("op", "How it is combined with the features before it", {"add", "cut", "intersect"})
           .Or("add")},
      {{{"box",
         "A box along the axes",
         {Size("length", "Along x"), Size("width", "Along y"), Size("height", "Along z"),
          Param{"centered", "If false, its lowest corner is at its position", Param::kFlag}.Or(
              true)}},
        ReadBox},
       {{"cylinder",
         "A cylinder along an axis",
         {radius, diameter, Size("height", "Along its axis"),
          Param{"axis", "From its base", Param::kDirection}.Or("+z"),
          Param{"centered", "If false, its base is at its position", Param::kFlag}.Or(true)},
         {"radius", "diameter"}},
        ReadCylinder},
       {{"sphere", "A sphere about its position", {radius, diameter}, {"radius", "diameter"}},
        ReadSphere},
       {{"extrude",
         "A sketch, swept straight out of its plane",
         {profile, Size("distance", "How far"),
          Param{"direction", "Normal to the sketch. Left out, toward the positive side",
                Param::kDirection}
              .Or()}},
        ReadExtrude},
       {{"revolve",
         "A sketch, swept about a world axis that it does not cross",
         {profile,
          {"axis", "Along the sketch's u or v", Param::kDirection},
          Angle("angle_deg", "Right-handed", 0.001, 360).Or(360.0)}},
        ReadRevolve},
       {{"loft",
         "A skin through sketches, with the least twist",
         {{"sections", "Sketch ids in order, as a list or joined by commas", Param::kSketches},
          Param{"ruled", "Straight from each to the next, not smooth", Param::kFlag}.Or(false)}},
        ReadLoft}});
  return kinds;
}

Feature ReadFeature(const Entry& entry, size_t index, Sketches& sketches, Variables& variables,
                    Rejection& rejection) {
  Feature feature;
  feature.step = {Item("features", index), entry.id};
  const FeatureKind* kind = FindKind(FeatureKinds(), entry, feature.step.path, rejection);
  if (kind == nullptr) return feature;

  Params params(entry.params, feature.step.path, *kind, variables, rejection);
  feature.solid = kind->read(params, sketches);
  feature.position = {params.Figure("x"), params.Figure("y"), params.Figure("z")};
  const std::string_view operation = params.Word("op");
  if (operation == "add") return feature;
  feature.operation = operation == "cut" ? Operation::kCut : Operation::kIntersect;
  if (index == 0) {
    params.Reject("op", Reason::kTouchesNothing,
                  fmt::format("is {}, but no feature comes before it", operation), {"add"});
  }
  return feature;
}

}  // namespace mechc::part
