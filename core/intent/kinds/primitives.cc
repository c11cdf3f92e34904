// The kinds of solid that a few dimensions describe.

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

Solid::Shape ReadBox(Params& params, Draft& /*draft*/, Boolean /*boolean*/) {
  return Cuboid{{params.Figure("length"), params.Figure("width"), params.Figure("height")},
                params.Flag("centered")};
}

Solid::Shape ReadCylinder(Params& params, Draft& /*draft*/, Boolean /*boolean*/) {
  return Cylinder{params.Radius(), params.Figure("height"), params.Direction("axis"),
                  params.Flag("centered")};
}

Solid::Shape ReadSphere(Params& params, Draft& /*draft*/, Boolean /*boolean*/) {
  return Sphere{params.Radius()};
}

Solid::Shape ReadCone(Params& params, Draft& /*draft*/, Boolean /*boolean*/) {
  const bool has_diameter = params.Has("top_diameter");
  if (has_diameter) params.Exclude({"top_radius"}, "with top_diameter");
  return Cone{params.Radius(),
              has_diameter ? params.Figure("top_diameter").Halved() : params.Figure("top_radius"),
              params.Figure("height"), params.Direction("axis"), params.Flag("centered")};
}

Solid::Shape ReadTorus(Params& params, Draft& /*draft*/, Boolean /*boolean*/) {
  Torus torus{params.Figure("radius"), params.Figure("tube_radius"), params.Direction("axis")};
  params.AtMost("tube_radius", torus.tube_radius, torus.radius.value - kLeastSizeMm,
                "to keep the tube off the axis", Reason::kCrossesItself);
  return torus;
}

}  // namespace

std::vector<StepKind> PrimitiveKinds() {
  const std::vector along_axis{
      Size("height", "This is its length along its axis, in mm."),
      Param{"axis", "It runs this way from its base.", Param::kDirection}.Or("+z"),
      Flag("centered", "If true, its centre is at [x, y, z]. If false, its base is.", true)};
  const std::vector of_top{
      Allowance("top_radius", "This is its radius at the top, in mm."),
      Param{.name = "top_diameter",
            .description = "This is its diameter at the top in mm, in place of top_radius.",
            .range = kRadii}
          .Or()};
  return {{{"box",
            "This is a box along the world's axes.",
            {Size("length", "This is its size along x, in mm."),
             Size("width", "This is its size along y, in mm."),
             Size("height", "This is its size along z, in mm."),
             Flag("centered",
                  "If true, its centre is at [x, y, z]. If false, its lowest corner is.", true)}},
           ReadSolid<ReadBox>},
          {{"cylinder",
            "This is a cylinder.",
            Joined(RadiusParams(), along_axis),
            {"radius", "diameter"}},
           ReadSolid<ReadCylinder>},
          {{"sphere",
            "This is a sphere, with its centre at [x, y, z].",
            RadiusParams(),
            {"radius", "diameter"}},
           ReadSolid<ReadSphere>},
          {{"cone",
            "This is a cone, whose radius or diameter is that of its base.",
            Joined(Joined(RadiusParams(), of_top), along_axis),
            {"radius", "diameter"}},
           ReadSolid<ReadCone>},
          {{"torus",
            "This is a ring with a round section, with its centre at [x, y, z].",
            {Size("radius", "The middle of its tube lies this many mm from its axis."),
             Size("tube_radius", "This is the radius of its tube, in mm."),
             Param{"axis", "It runs round this axis.", Param::kDirection}.Or("+z")}},
           ReadSolid<ReadTorus>}};
}

}  // namespace mechc::part
