#pragma once

#include <functional>

#include "worker/kernel/surfaces.h"

// Finds the face of a shape that a point lies on.
namespace mechc::worker {

class FaceFinder {
 public:
  using Filter = std::function<bool(const TopoDS_Face&)>;

  explicit FaceFinder(const TopoDS_Shape& shape);

  // Returns the place of that face in `faces`, among those that pass the filter if there is one.
  std::optional<size_t> At(const gp_Pnt& point, const Filter& may_be = {}) const;

  const std::vector<TopoDS_Face> faces;

 private:
  std::vector<Surface> surfaces_;
  BoxTree tree_;
};

double DistanceTo(const TopoDS_Shape& shape, const gp_Pnt& point);

}  // namespace mechc::worker
