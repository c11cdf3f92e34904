#include "core/section/custom/drawing.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/rejection/limits.h"
#include "core/section/parameter.h"

namespace mechc::custom {
namespace {

constexpr Range kCoordinate{.min = -kFurthestMm, .max = kFurthestMm};
constexpr Range kRadius{.min = 0, .max = kUnbounded};
constexpr Range kAngle{.min = -kUnbounded, .max = kUnbounded};
constexpr Range kBulge{.min = -10000, .max = 10000};
constexpr Range kCircleRadius{.min = 0.0001, .max = kFurthestMm};
constexpr Range kCircleDiameter{.min = 2 * kCircleRadius.min, .max = 2 * kCircleRadius.max};
constexpr size_t kPointsInACircle = 4;

bool CheckAtMost(size_t most, size_t count, const std::string& path, std::string_view subject,
                 Rejection& rejection) {
  if (count <= most) return true;
  rejection.Add(PastLimit({Scope::kCustom, path, "", static_cast<double>(count), false, subject},
                          Reason::kOutOfRange, {Bound::kMax, static_cast<double>(most)}));
  return false;
}

bool CheckCounts(const Drawing& drawing, Rejection& rejection) {
  if (drawing.solid_count == 0 && std::ranges::all_of(drawing.circles, &DrawnCircle::is_void)) {
    rejection.Add({Scope::kCustom, "solids", Reason::kMissing,
                   "solids is empty but must hold at least one polygon, unless circles holds one "
                   "that is no void"});
  }
  size_t points = 0;
  size_t last_to_start_in_time = 0;
  for (size_t i = 0; i < drawing.polygons.size(); ++i) {
    if (points <= kMostPoints) last_to_start_in_time = i;
    points += drawing.polygons[i].size();
  }
  const bool has_few_points =
      CheckAtMost(kMostPoints, points, drawing.Path(last_to_start_in_time) + ".points",
                  "the number of points in solids and voids", rejection) &&
      CheckAtMost(kMostPoints, points + kPointsInACircle * drawing.circles.size(), "circles",
                  "the number of points, counting four for a circle,", rejection);
  return CheckAtMost(kMostChannels, drawing.channels.size(), "channels", "the number of channels",
                     rejection) &&
         has_few_points;
}

// The path is formatted only for a fault, since that costs far more than the test.
void Check(double value, const Range& range, std::string_view unit, const auto& path,
           Rejection& rejection) {
  if (std::isfinite(value) && value >= range.min && value <= range.max) return;
  CheckRange({Scope::kCustom, path(), unit, value}, range, rejection);
}

void CheckPolygon(const Drawing& drawing, size_t polygon, Rejection& rejection) {
  const std::vector<DrawnPoint>& points = drawing.polygons[polygon];
  if (points.empty()) {
    if (rejection.is_full()) return rejection.CountOmitted(1);
    rejection.Add({Scope::kCustom, drawing.Path(polygon), Reason::kNoArea,
                   drawing.Path(polygon) + " has no points, and so no area"});
  }
  for (size_t i = 0; i < points.size(); ++i) {
    const auto path = [&](const char* field) {
      return [&, field] { return drawing.Path(polygon, i, field); };
    };
    Check(points[i].at.x, kCoordinate, "mm", path("x_mm"), rejection);
    Check(points[i].at.y, kCoordinate, "mm", path("y_mm"), rejection);
    Check(points[i].radius_mm.value_or(0), kRadius, "mm", path("radius_mm"), rejection);
    Check(points[i].bulge, kBulge, "", path("bulge"), rejection);
  }
}

void CheckCircle(const Drawing& drawing, size_t figure, Rejection& rejection) {
  const DrawnCircle& circle = drawing.circles[figure - drawing.polygons.size()];
  const auto path = [&](const char* field) {
    return [&, field] { return drawing.Path(figure) + field; };
  };
  Check(circle.centre.x, kCoordinate, "mm", path(".x_mm"), rejection);
  Check(circle.centre.y, kCoordinate, "mm", path(".y_mm"), rejection);
  if (circle.diameter_mm && circle.radius_mm) {
    const std::string radius = path(".radius_mm")();
    rejection.Add({Scope::kCustom, radius, Reason::kConflict,
                   radius + " is set but so is diameter_mm; leave one out"});
  } else if (circle.radius_mm) {
    Check(*circle.radius_mm, kCircleRadius, "mm", path(".radius_mm"), rejection);
  } else if (circle.diameter_mm) {
    Check(*circle.diameter_mm, kCircleDiameter, "mm", path(".diameter_mm"), rejection);
  } else {
    const std::string diameter = path(".diameter_mm")();
    rejection.Add({Scope::kCustom, diameter, Reason::kMissing,
                   diameter + " is missing; give it, or radius_mm"});
  }
}

}  // namespace

std::string Drawing::Path(size_t figure) const {
  if (!paths.empty()) return paths[figure];
  if (figure < solid_count) return fmt::format("solids[{}]", figure);
  if (figure < polygons.size()) return fmt::format("voids[{}]", figure - solid_count);
  return fmt::format("circles[{}]", figure - polygons.size());
}

std::string Drawing::Path(size_t polygon, size_t point, std::string_view field) const {
  return fmt::format("{}.points[{}].{}", Path(polygon), point, field);
}

std::string ChannelPath(size_t channel) { return fmt::format("channels[{}]", channel); }

Violation FaultAt(const std::string& path, Reason reason, std::string_view what, Point place,
                  std::string_view more) {
  return {.scope = Scope::kCustom,
          .parameter = path,
          .reason = reason,
          .message = fmt::format("{} {} at {}{}", path, what, Printable(place), more),
          .place = place};
}

void CheckNumbers(const Drawing& drawing, Rejection& rejection) {
  if (!CheckCounts(drawing, rejection)) return;
  for (size_t i = 0; i < drawing.polygons.size(); ++i) CheckPolygon(drawing, i, rejection);
  for (size_t i = drawing.polygons.size(); i < drawing.FigureCount(); ++i) {
    CheckCircle(drawing, i, rejection);
  }
  for (size_t i = 0; i < drawing.channels.size(); ++i) {
    const auto path = [i](const char* field) {
      return [i, field] { return ChannelPath(i) + field; };
    };
    Check(drawing.channels[i].centre.x, kCoordinate, "mm", path(".x_mm"), rejection);
    Check(drawing.channels[i].centre.y, kCoordinate, "mm", path(".y_mm"), rejection);
    Check(drawing.channels[i].angle_deg, kAngle, "deg", path(".angle_deg"), rejection);
  }
}

}  // namespace mechc::custom
