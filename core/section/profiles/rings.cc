// A ring profile is a convex polygon of strips around a bore. Its sizes are measured outside.

#include <algorithm>
#include <span>

#include "core/section/catalogue.h"

namespace mechc::profiles {
namespace {

struct Corner {
  Point at;
  double angle;  // This is the interior angle of the outside polygon.
};

// Returns how far a channel stays from an outside corner, measured along its side.
double Reach(const Strip& strip, double angle) {
  return strip.Mitre(angle) + strip.thickness / 2 * Cot(angle / 2);
}

double ShortestSide(const Strip& strip, double one_angle, double other_angle) {
  return strip.channel_width + Reach(strip, one_angle) + Reach(strip, other_angle);
}

// Returns the least inradius of the outside polygon that leaves room for a bore.
double SmallestInradius(const Strip& strip) { return strip.thickness + kSmallestBoreMm / 2; }

// `corners` run counter-clockwise; `inradius` is that of the largest circle within them.
Layout Ring(const Values& values, std::span<const Corner> corners, double inradius) {
  const Strip strip(values);
  Layout layout;
  Polygon centrelines;
  double short_side = kUnbounded;
  double long_side = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Corner& start = corners[i];
    const Corner& end = corners[(i + 1) % corners.size()];
    const double side = Length(end.at - start.at);
    short_side = std::min(short_side, side);
    long_side = std::max(long_side, side);

    const Point along = (end.at - start.at) / side;
    const Point abreast = start.at + Left(along) * (strip.thickness / 2);
    const double to_channel = (side + Reach(strip, start.angle) - Reach(strip, end.angle)) / 2;
    layout.outline.push_back(start.at);
    layout.channels.push_back({abreast + along * to_channel, along});
    centrelines.push_back(abreast + along * (strip.thickness / 2 * Cot(start.angle / 2)));
  }
  layout.bore = strip.BoreWithin(centrelines);
  layout.extras = {short_side, long_side, 2 * (inradius - strip.thickness)};
  return layout;
}

std::vector<Extra> RingExtras() {
  return {{"RING_SHORT_SIDE_MM", "Shortest side of the outside polygon"},
          {"RING_LONG_SIDE_MM", "Longest side of the outside polygon"},
          {"RING_BORE_MM", "Diameter of the largest circle in the bore"},
          WebExtra("RING_WEB_MM")};
}

namespace triangle {

enum : size_t { kApexAngle = kFirstOwnParameter, kBase };

Smallest SmallestBase(const Values& values) {
  const Strip strip(values);
  const double apex = values[kApexAngle];
  const double foot = 90 - apex / 2;
  return std::max<Smallest>({
      {ShortestSide(strip, foot, foot), Smallest::kStrap},
      {ShortestSide(strip, foot, apex) * 2 * Direction(foot).x, Smallest::kStrap},
      {SmallestInradius(strip) * 2 * Cot(foot / 2), Smallest::kBore},
  });
}

Layout LayOut(const Values& values) {
  const double apex = values[kApexAngle];
  const double foot = 90 - apex / 2;
  const double half_base = values[kBase] / 2;
  const double inradius = half_base * Tan(foot / 2);
  const std::array corners{Corner{{-half_base, -inradius}, foot},
                           Corner{{half_base, -inradius}, foot},
                           Corner{{0, half_base * Tan(foot) - inradius}, apex}};
  return Ring(values, corners, inradius);
}

}  // namespace triangle

namespace rectangle {

enum : size_t { kHeight = kFirstOwnParameter, kWidth };

Smallest SmallestSide(const Values& values) {
  const Strip strip(values);
  return std::max<Smallest>({ShortestSide(strip, 90, 90), Smallest::kStrap},
                            {2 * SmallestInradius(strip), Smallest::kBore});
}

Layout OfSize(const Values& values, double width, double height) {
  const double x = width / 2;
  const double y = height / 2;
  const std::array corners{Corner{{-x, -y}, 90}, Corner{{x, -y}, 90}, Corner{{x, y}, 90},
                           Corner{{-x, y}, 90}};
  return Ring(values, corners, std::min(x, y));
}

Layout LayOut(const Values& values) { return OfSize(values, values[kWidth], values[kHeight]); }

Layout LayOutSquare(const Values& values) {
  return OfSize(values, values[kHeight], values[kHeight]);
}

Parameter Width() {
  Parameter width = Size("width_mm", "The outside width along x, in mm.", SmallestSide);
  width.default_rule = {"min(1.5 height_mm, 2000)", [](const Values& values) {
                          return std::min(1.5 * values[kHeight], kLargestSizeMm);
                        }};
  return width;
}

}  // namespace rectangle

namespace diamond {

enum : size_t { kAngle = kFirstOwnParameter, kSide };

double InradiusPerSide(double angle) { return Direction(angle).y / 2; }

Smallest SmallestSide(const Values& values) {
  const Strip strip(values);
  const double angle = values[kAngle];
  return std::max<Smallest>({ShortestSide(strip, angle, 180 - angle), Smallest::kStrap},
                            {SmallestInradius(strip) / InradiusPerSide(angle), Smallest::kBore});
}

Layout LayOut(const Values& values) {
  const double angle = values[kAngle];
  const auto [y, x] = Direction(angle / 2) * values[kSide];
  const std::array corners{Corner{{0, -y}, angle}, Corner{{x, 0}, 180 - angle},
                           Corner{{0, y}, angle}, Corner{{-x, 0}, 180 - angle}};
  return Ring(values, corners, values[kSide] * InradiusPerSide(angle));
}

}  // namespace diamond
}  // namespace

Profile Triangle() {
  return {.family = "3x",
          .name = "Triangle",
          .description = "An isosceles ring, base along x and apex up",
          .parameters = CommonParametersAnd(
              {Angle("apex_angle_deg", "The angle at the apex, in degrees.", 60, 30, 120),
               Size("base_mm", "The outside length of the base before rounding, in mm.",
                    triangle::SmallestBase)}),
          .extras = RingExtras(),
          .lay_out = triangle::LayOut};
}

Profile Square() {
  return {.family = "4x",
          .name = "Square",
          .description = "A square ring, sides along the axes",
          .parameters = CommonParametersAnd({Size(
              "side_mm", "The outside length of each side, in mm.", rectangle::SmallestSide)}),
          .extras = RingExtras(),
          .lay_out = rectangle::LayOutSquare};
}

Profile Rectangle() {
  return {.family = "4x",
          .name = "Rectangle",
          .description = "A rectangular ring, width along x",
          .parameters = CommonParametersAnd(
              {Size("height_mm", "The outside height along y, in mm.", rectangle::SmallestSide),
               rectangle::Width()}),
          .extras = RingExtras(),
          .lay_out = rectangle::LayOut};
}

Profile Diamond() {
  return {
      .family = "4x",
      .name = "Diamond",
      .description = "A rhombic ring, corners on the axes",
      .parameters = CommonParametersAnd(
          {Angle("angle_deg", "The angle at the top and bottom corners, in degrees.", 60, 30, 150),
           Size("side_mm", "The outside length of each side before rounding, in mm.",
                diamond::SmallestSide)}),
      .extras = RingExtras(),
      .lay_out = diamond::LayOut};
}

}  // namespace mechc::profiles
