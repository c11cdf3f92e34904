#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/findings.h"

// The loads on a section, and the greatest stresses that they cause. Units are N, mm and MPa.
namespace mechc {

// Moments are right-handed with z out of the page, and act about the elastic centroid.
struct Loads {
  double axial = 0;
  Point shear{};
  Point moment{};
  double torque = 0;
  std::optional<double> corner_distance{};

  bool HasShearForce() const { return shear != Point{}; }
  bool CausesShearStress() const { return HasShearForce() || torque != 0; }
};

struct Peak {
  double stress = 0;
  Point at{};
};

struct Peaks {
  std::string material;
  Peak von_mises{};
  Peak shear{};
  Peak highest{};  // This is the greatest normal stress, and `lowest` is the least.
  Peak lowest{};

  Peak Normal() const { return highest.stress >= -lowest.stress ? highest : lowest; }
  void Include(const Peaks& other);
  void Move(Point offset);
};

struct Stresses {
  std::vector<Peaks> materials;
  std::vector<Point> sharp_corners{};
  double corner_distance = 0;
  std::vector<StressMap::Facet> facets{};  // They are made only for a picture.

  Peaks Overall() const;
  void Move(Point offset);
};

}  // namespace mechc
