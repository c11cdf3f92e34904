// The kinds of sketch that a few dimensions describe.

#include <algorithm>

#include "core/intent/kinds/kinds.h"
#include "core/sketch/gear.h"
#include "core/sketch/hull.h"
#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

void ReadRectangle(Params& params, Draft& /*draft*/, Sketch& sketch) {
  const Rectangle figure{params.Figure("width"), params.Figure("height"),
                         params.Figure("corner_radius")};
  const double most = std::min(figure.width.value, figure.height.value) / 2;
  params.AtMost("corner_radius", figure.corner_radius, most, "to fit the shorter side",
                Reason::kRadiusDoesNotFit);
  sketch.figure = figure;
  sketch.contours = {ContourOf(RoundedRectangle(figure.width.value, figure.height.value,
                                                std::min(figure.corner_radius.value, most)))};
}

void ReadCircle(Params& params, Draft& /*draft*/, Sketch& sketch) {
  const Circle figure{params.Radius()};
  const double radius = figure.radius.value;
  sketch.figure = figure;
  sketch.contours = {ContourOf(RoundedRectangle(2 * radius, 2 * radius, radius))};
}

void ReadSlot(Params& params, Draft& /*draft*/, Sketch& sketch) {
  const Slot figure{params.Figure("length"), params.Figure("width")};
  const double width = figure.width.value;
  params.AtLeast("length", figure.length, width, "to hold the two round ends");
  sketch.figure = figure;
  sketch.contours = {
      ContourOf(RoundedRectangle(std::max(figure.length.value, width), width, width / 2))};
}

void ReadRegularPolygon(Params& params, Draft& /*draft*/, Sketch& sketch) {
  const bool is_across_flats = params.Has("across_flats");
  const RegularPolygon figure{params.Figure("sides"),
                              params.Figure(is_across_flats ? "across_flats" : "radius"),
                              is_across_flats};
  const double flats_per_radius = 2 * Direction(180 / figure.sides.value).x;
  sketch.figure = figure;
  sketch.contours = {
      ContourOf(RegularLoop(static_cast<int>(figure.sides.value),
                            figure.size.value / (is_across_flats ? flats_per_radius : 1)))};
}

void ReadEllipse(Params& params, Draft& /*draft*/, Sketch& sketch) {
  sketch.figure = Ellipse{params.Figure("width"), params.Figure("height")};
}

void ReadHull(Params& params, Draft& /*draft*/, Sketch& sketch) {
  Hull figure;
  std::vector<Disc> discs;
  for (const Value& circle : params.Items("circles", "a list of [u, v, radius]", "circles",
                                          Between(1, kMostHullCircles))) {
    const auto [u, v, radius] = ValueOf(figure.circles.emplace_back(
        params.CircleAt(circle, Item(params.Path("circles"), discs.size()))));
    discs.push_back({{u, v}, radius});
  }
  if (!params.IsSound()) return;
  const Loop hull = HullOf(discs);
  if (hull.size() < 3) return params.Reject("circles", Reason::kBadValue, "encloses no area");
  sketch.figure = std::move(figure);
  sketch.contours = {ContourOf(hull)};
}

void ReadGear(Params& params, Draft& draft, Sketch& sketch) {
  const Gear figure{params.Figure("module"), params.Figure("teeth"),
                    params.Figure("pressure_angle_deg"), params.Figure("backlash")};
  const GearSizes sizes{figure.module.value, static_cast<int>(figure.teeth.value),
                        figure.pressure_angle_deg.value, figure.backlash.value};
  if (!params.IsSound()) return;
  params.AtMost("backlash", figure.backlash, MostBacklash(sizes), "to leave each tooth a tip");
  if (!params.IsSound() ||
      !draft.sketches.CountPoints(kPointsPerTooth * sizes.teeth, params.Path("teeth"))) {
    return;
  }
  sketch.figure = figure;
  sketch.contours = {GearOutline(sizes)};
}

}  // namespace

std::vector<SketchKind> FigureKinds() {
  return {
      {{"rectangle",
        "This is a rectangle, with sharp or round corners.",
        {Size("width", "This is its size along u, in mm."),
         Size("height", "This is its size along v, in mm."),
         Allowance("corner_radius", "All four corners have this radius, in mm.")}},
       ReadRectangle},
      {{"circle", "This is a circle.", RadiusParams(), {"radius", "diameter"}}, ReadCircle},
      {{"slot",
        "This is a slot with round ends.",
        {Size("length", "This is its whole length in mm, along u before it is turned."),
         Size("width", "This is its width, in mm.")}},
       ReadSlot},
      {{"regular_polygon",
        "This is a regular polygon, with a corner that points along +u.",
        {Count("sides", "It has this many sides.", Between(3, 360)),
         Size("across_flats",
              "This is the diameter of the circle inside it, in mm. Give this or radius.")
             .Or(),
         Size("radius", "This is the distance to its corners, in mm. Give this or across_flats.")
             .Or()},
        {"across_flats", "radius"}},
       ReadRegularPolygon},
      {{"ellipse",
        "This is an ellipse.",
        {Size("width", "This is its whole axis along u, in mm."),
         Size("height", "This is its whole axis along v, in mm.")}},
       ReadEllipse},
      {{"hull",
        "This is the convex hull of circles and points, like a belt round pulleys.",
        {{"circles", "Each is [u, v, radius], in mm. A radius of 0 makes a point.",
          Param::kCircles}}},
       ReadHull},
      {{"gear",
        "This is an involute spur gear, with a tooth that points along +u. Two gears mesh if their "
        "centres lie module * (teeth + other teeth) / 2 apart.",
        {{.name = "module",
          .description = "This is the pitch diameter divided by the number of teeth, in mm.",
          .range = {0.05, 100}},
         Count("teeth", "It has this many teeth.", Between(6, kMostTeeth)),
         Angle("pressure_angle_deg", "This is the pressure angle, in degrees.", 10, 30).Or(20.0),
         Allowance("backlash", "Each tooth is this many mm thinner, along the pitch circle.")}},
       ReadGear}};
}

}  // namespace mechc::part
