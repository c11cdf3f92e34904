#pragma once

#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "core/geometry/point.h"
#include "core/picture/view_request.h"

// A camera says where a solid is seen from, and where its overall sizes are drawn.
namespace mechc {

// A dimension runs along an axis from a corner of the bounding box, and is offset to one side.
struct Dimension {
  int axis;
  Eigen::AlignedBox3d::CornerType from;
  Eigen::Vector3d outward;
};

struct Camera {
  // Returns a direction as it runs on the page.
  Point Seen(const Eigen::Vector3d& direction) const {
    return {turn.row(0).dot(direction), turn.row(1).dot(direction)};
  }

  std::string description;
  Eigen::Matrix3d turn;  // Its rows are the viewer's right, up and back.
  std::vector<Dimension> dimensions;
};

// The word must be one of kViewWords.
Camera CameraFor(std::string_view word);
Camera CameraFor(const ViewRequest& view);

// Returns the unit vector, without overflow or underflow. The direction must not be zero.
Eigen::Vector3d UnitVector(const Triple& direction);

// Returns "−y" for an axis, and otherwise text such as "(1, −1, 0.5)".
std::string DirectionText(const Triple& direction);
std::string PointText(const Eigen::Vector3d& point);

}  // namespace mechc
