#include "core/section/standard/plain_profiles.h"

#include <algorithm>

#include "core/geometry/rounding.h"
#include "core/geometry/thickness.h"
#include "core/section/standard/plain_layout.h"
#include "core/section/walls.h"

namespace mechc {
namespace {

Parameter Dimension(std::string_view name, std::string_view description) {
  return {.name = name,
          .unit = "mm",
          .description = description,
          .kind = Parameter::kRequired,
          .min = kSmallestPlainMm,
          .max = kLargestSizeMm};
}

Parameter Radius(std::string_view name, std::string_view description, Rule rule = {}) {
  return {.name = name,
          .unit = "mm",
          .description = description,
          .kind = Parameter::kRadius,
          .min = 0,
          .default_value = rule.apply == nullptr ? std::optional(0.0) : std::nullopt,
          .default_rule = rule};
}

template <int kSides>
double HalfOutstand(const Values& values) {
  return std::max(0.0, values[flanged::kWidth] - values[flanged::kWeb]) / kSides / 2;
}

double ConcentricRadius(const Values& values) {
  return std::max(0.0, values[tube::kOuter] - values[tube::kWall]);
}

struct PlainRow {
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;
  std::vector<PlainRing> (*lay_out)(const Specification&, Rejection&);
};

std::vector<PlainRow> MakePlainRows() {
  const Parameter depth = Dimension("depth_mm", "The whole size along y, in mm.");
  const Parameter width = Dimension("width_mm", "The whole size along x, in mm.");
  const Parameter diameter = Dimension("diameter_mm", "The outer diameter, in mm.");
  const Parameter wall = Dimension("wall_mm", "The wall's thickness, in mm.");
  const Parameter root = Radius("root_radius_mm", "The radius of each inside corner, in mm.");
  const Parameter toe = Radius("toe_radius_mm", "The radius of each toe's inner edge, in mm.");
  const auto with_flanges = [&](Rule half_outstand) {
    return std::vector<Parameter>{
        depth,
        width,
        Dimension("web_thickness_mm", "The web's thickness, in mm."),
        Dimension("flange_thickness_mm", "A flange's thickness, in mm."),
        root,
        toe,
        Angle("flange_slope_deg", "The slope of a flange's inner face, in degrees.", 0, 0, 30),
        {.name = "thickness_from_toe_mm",
         .unit = "mm",
         .description = "How far from its toe a sloping flange has its thickness, in mm.",
         .min = 0,
         .max = kLargestSizeMm,
         .default_rule = half_outstand}};
  };
  const auto both_sides = with_flanges({"(width_mm - web_thickness_mm) / 4", HalfOutstand<2>});
  const auto one_side = with_flanges({"(width_mm - web_thickness_mm) / 2", HalfOutstand<1>});
  return {
      {"I", "Two flanges and a web along y, centred on the origin", both_sides, LayOutI},
      {"Channel", "A web with its back centred on the origin, and two flanges toward +x", one_side,
       LayOutChannel},
      {"Angle",
       "Two legs from a heel at the origin, along +y and +x",
       {depth, width, Dimension("thickness_mm", "Each leg's thickness, in mm."), root, toe},
       LayOutAngle},
      {"Tee", "A flange with its top centred on the origin, and a web toward -y", both_sides,
       LayOutTee},
      {"Tube",
       "A hollow rectangle, centred on the origin",
       {depth, width, wall, Radius("outer_radius_mm", "The radius of each outer corner, in mm."),
        Radius("inner_radius_mm", "The radius of each inner corner, in mm.",
               {"max(0, outer_radius_mm - wall_mm)", ConcentricRadius})},
       LayOutTube},
      {"Pipe", "A hollow circle, centred on the origin", {diameter, wall}, LayOutPipe},
      {"Rod", "A solid circle, centred on the origin", {diameter}, LayOutRod},
  };
}

const std::vector<PlainRow>& PlainRows() {
  static const std::vector<PlainRow> rows = MakePlainRows();
  return rows;
}

// Returns the largest value of the radius at `position` that leaves no side of the ring too short.
// The radii before it have their values, and those after it are taken as 0.
double LargestRadius(const PlainRing& ring, const RoundablePolygon& polygon, size_t position,
                     const Values& values) {
  double largest = kUnbounded;
  for (size_t side = 0; side < ring.size(); ++side) {
    double room = polygon.SideLength(side);
    double bite = 0;
    for (const size_t end : {side, (side + 1) % ring.size()}) {
      const size_t radius = ring[end].radius.value_or(kFullRadius);
      if (radius < position) room -= polygon.Bite(end) * values[radius];
      if (radius == position) bite += polygon.Bite(end);
    }
    if (bite > 0) largest = std::min(largest, std::max(room, 0.0) / bite);
  }
  return largest;
}

std::optional<Loop> RoundedRing(const PlainRing& ring, const Specification& spec,
                                Rejection& rejection) {
  const RoundablePolygon polygon(Mapped(ring, [](const PlainCorner& corner) { return corner.at; }));
  for (size_t position = 0; position < spec.profile->parameters.size(); ++position) {
    if (spec.profile->parameters[position].kind != Parameter::kRadius) continue;
    const double largest = LargestRadius(ring, polygon, position, spec.values);
    if (spec.values[position] <= largest + kToleranceMm) continue;
    rejection.Add(PastLimit(spec.QuantityAt(position), Reason::kRadiusDoesNotFit,
                            {Bound::kMax, largest}, "to fit"));
    return std::nullopt;
  }
  return polygon.RoundedEach(Mapped(ring, [&](const PlainCorner& corner) {
    if (!corner.radius) return 0.0;
    return *corner.radius == kFullRadius ? polygon.SideLength(0) / 2 : spec.values[*corner.radius];
  }));
}

}  // namespace

const std::vector<Profile>& PlainProfiles() {
  static const std::vector<Profile> profiles = Mapped(PlainRows(), [](const PlainRow& row) {
    return Profile{.family = "",
                   .name = row.name,
                   .description = row.description,
                   .parameters = row.parameters,
                   .extras = {},
                   .lay_out = nullptr,
                   .is_plain = true};
  });
  return profiles;
}

std::optional<Section> BuildPlain(const Specification& spec, Rejection& rejection,
                                  const Checkpoint& checkpoint) {
  const PlainRow& row = PlainRows()[static_cast<size_t>(spec.profile - PlainProfiles().data())];
  std::vector<Loop> loops;
  for (const PlainRing& ring : row.lay_out(spec, rejection)) {
    std::optional<Loop> loop = RoundedRing(ring, spec, rejection);
    if (!loop) return std::nullopt;
    loops.push_back(*std::move(loop));
  }
  if (loops.empty()) return std::nullopt;

  Shape shape{.outline = loops.front(), .bores = {loops.begin() + 1, loops.end()}};
  double thinnest = OuterWall(shape);
  if (shape.bores.empty()) {
    if (const auto fin = ThinnestFinOrNeck(loops, thinnest, checkpoint))
      thinnest = fin->Thickness();
  }
  Report report = MeasureSection(Values{}, {}, shape, thinnest);
  return Section{spec, {}, std::move(shape), std::move(report)};
}

}  // namespace mechc
