#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::acceptance {

using Figures = std::map<std::string, double>;
using Place = std::array<double, 2>;

struct AcceptedCase {
  std::string name;
  v1::BuildMemberRequest request;
  double length_mm = 0;
  double density_g_cm3 = 0;
  Figures counts;
  Figures figures;
  Figures extras;
  Place datum{};  // What the places below are measured from.
  Place centroid{};
  std::vector<Place> channels;
  double gyration_radius_45_mm = 0;  // About the diagonal, where the sign of Ixy shows.
};

struct Fault {
  std::string parameter;
  std::string bound;  // The name of a v1::Bound.
  double limit = 0;
};

struct RejectedCase {
  std::string name;
  v1::BuildMemberRequest request;
  std::vector<Fault> violations;
};

struct Oracle {
  std::string sha256;
  std::string tool;
  std::vector<AcceptedCase> accepted;
  std::vector<RejectedCase> rejected;
};

// The bytes of oracle.json.
std::string_view OracleText();

const Oracle& TheOracle();

}  // namespace mechc::acceptance
