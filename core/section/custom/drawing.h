#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/loop.h"
#include "core/rejection/rejection.h"
#include "core/section/custom/cover.h"

// A drawing is a custom section as its caller gave it. This file also checks the drawing's numbers.
namespace mechc::custom {

inline constexpr size_t kMostPoints = 20000;
inline constexpr size_t kMostChannels = 1000;
inline constexpr double kFurthestMm = 100000;

// Beyond this, an arc's centre is too far away to place the arc within kToleranceMm.
inline constexpr double kLargestRadiusMm = 1e6;

struct DrawnPoint {
  Point at;
  std::optional<double> radius_mm{};
  double bulge = 0;  // It bends the side from this point to the next, as in DXF.
};

struct DrawnCircle {
  Point centre;
  std::optional<double> diameter_mm{};
  std::optional<double> radius_mm{};
  bool is_void = false;

  double Radius() const { return radius_mm ? *radius_mm : diameter_mm.value() / 2; }
};

struct DrawnChannel {
  Point centre;
  double angle_deg = 0;
};

struct DrawnMaterial {
  std::string name;
  std::optional<double> modulus_mpa{};
  std::optional<double> shear_modulus_mpa{};
  std::optional<double> poisson_ratio{};
  std::optional<double> density_g_cm3{};
  std::optional<double> yield_mpa{};
};

// A figure is a polygon or a circle. They are numbered through the polygons, then the circles.
struct Drawing {
  std::vector<std::vector<DrawnPoint>> polygons{};  // The solids come first, then the voids.
  size_t solid_count = 0;
  std::vector<DrawnCircle> circles{};
  std::vector<DrawnChannel> channels{};
  std::vector<DrawnMaterial> materials{};
  std::map<size_t, std::string> material_names{};  // The key is a figure that names a material.
  // A drawing that holds some figures of another has their paths in that one.
  std::vector<std::string> paths{};

  bool IsComposite() const { return !materials.empty() || !material_names.empty(); }

  size_t FigureCount() const { return polygons.size() + circles.size(); }

  bool IsVoid(size_t figure) const {
    return figure < polygons.size() ? figure >= solid_count
                                    : circles[figure - polygons.size()].is_void;
  }

  Cover CoverOf(size_t figure) const {
    return IsVoid(figure) ? Cover{.voids = 1} : Cover{.solids = 1};
  }

  // These return paths in the request, such as "circles[1]" and "voids[0].points[2].x_mm".
  std::string Path(size_t figure) const;
  std::string Path(size_t polygon, size_t point, std::string_view field) const;
};

std::string ChannelPath(size_t channel);

// Returns a violation whose message is "`path` `what` at (3, 4)`more`".
Violation FaultAt(const std::string& path, Reason reason, std::string_view what, Point place,
                  std::string_view more = {});

// Checks the counts, then the range of each number. This belongs to step 1 of checking a section.
void CheckNumbers(const Drawing& drawing, Rejection& rejection);

}  // namespace mechc::custom
