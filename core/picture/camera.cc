#include "core/picture/camera.h"

#include <algorithm>
#include <ranges>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/export/decimal.h"

namespace mechc {
namespace {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

// Two unit vectors that differ by less than this are the same direction in a picture.
constexpr double kSameDirection = 1e-6;

Vector3d ScaledToOne(const Triple& direction) {
  const Vector3d given(direction.data());
  return given / given.cwiseAbs().maxCoeff();
}

// z is up, unless the viewer is above or below. Then x runs to the right, as in a drawing.
Vector3d UprightFor(const Vector3d& back) {
  return back.head<2>().norm() > kSameDirection ? Vector3d::UnitZ() : back.cross(Vector3d::UnitX());
}

Eigen::Matrix3d TurnToward(const Vector3d& back, const Vector3d& up) {
  const Vector3d right = up.cross(back).normalized();
  Eigen::Matrix3d turn;
  turn << right.transpose(), back.cross(right).transpose(), back.transpose();
  return turn;
}

// Each size is drawn beside the edge of the bounding box that is lowest on the page, or rightmost
// if it is steep. Of two such edges the nearer is taken, so no two dimensions overlap.
std::vector<Dimension> OutermostDimensions(const Camera& camera) {
  constexpr double kShortestSeen = 0.1;  // An axis that is shortened more than this is left out.
  std::vector<Dimension> dimensions;
  for (int axis = 0; axis < 3; ++axis) {
    const Point along = camera.Seen(Vector3d::Unit(axis));
    if (Length(along) < kShortestSeen) continue;
    Point side = Unit(Left(along));
    if (std::abs(along.y) > 2 * std::abs(along.x) ? side.x < 0 : side.y > 0) side = -side;
    const Vector3d outward = camera.turn.transpose() * Vector3d(side.x, side.y, 0);
    int corner = 0;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      const bool is_tied = std::abs(outward[other]) < kSameDirection;
      if ((is_tied ? camera.turn(2, other) : outward[other]) > 0) corner |= 1 << other;
    }
    dimensions.push_back({axis, static_cast<AlignedBox3d::CornerType>(corner), outward});
  }
  return dimensions;
}

Camera Looking(std::string description, const Vector3d& back, const Vector3d& up) {
  Camera camera{std::move(description), TurnToward(back, up), {}};
  camera.dimensions = OutermostDimensions(camera);
  return camera;
}

}  // namespace

Vector3d UnitVector(const Triple& direction) { return ScaledToOne(direction).normalized(); }

std::string PointText(const Vector3d& point) {
  return absl::StrReplaceAll(fmt::format("({}, {}, {})", Decimal(point.x(), 3),
                                         Decimal(point.y(), 3), Decimal(point.z(), 3)),
                             {{"-", "−"}});
}

std::string DirectionText(const Triple& direction) {
  if (std::ranges::count(direction, 0.0) < 2) return PointText(ScaledToOne(direction));
  const auto* along = std::ranges::find_if(direction, [](double part) { return part != 0; });
  return fmt::format("{}{}", *along > 0 ? "+" : "−", "xyz"[along - direction.begin()]);
}

Camera CameraFor(std::string_view word) {
  const ViewWord& row = *std::ranges::find(kViewWords, word, &ViewWord::name);
  const Vector3d back = UnitVector(row.from);
  std::string name(row.picture);
  name[0] = absl::ascii_toupper(name[0]);
  Camera camera =
      Looking(fmt::format("{}, from {}", name, DirectionText(row.from)), back, UprightFor(back));
  if (word == "iso") {
    // An isometric drawing offsets its dimensions along the axes.
    camera.description = "Isometric";
    camera.dimensions = {{0, AlignedBox3d::BottomLeftFloor, {0, -1, 0}},
                         {1, AlignedBox3d::BottomRightFloor, {1, 0, 0}},
                         {2, AlignedBox3d::TopRightFloor, {1, 1, 0}}};
  }
  return camera;
}

Camera CameraFor(const ViewRequest& view) {
  if (!view.word.empty()) return CameraFor(view.word);
  const Vector3d back = UnitVector(view.from);
  const Vector3d up = view.section && view.section->u
                          ? UnitVector(view.section->normal).cross(UnitVector(*view.section->u))
                          : UprightFor(back);
  return Looking(fmt::format("{} {}", view.section ? "from" : "From", DirectionText(view.from)),
                 back, up);
}

}  // namespace mechc
