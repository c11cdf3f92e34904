#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mechc/v1/geometry_service.pb.h"

// The oracle holds the expected answers, which were measured on the OpenSCAD reference. It is
// compiled into the program.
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
  Place datum{};  // The centroid and the channels are measured from this point.
  Place centroid{};
  std::vector<Place> channels;
  double gyration_radius_45_mm = 0;  // It is about the diagonal, where the sign of Ixy shows.
};

struct Fault {
  std::string parameter;
  std::string bound;  // This is the name of a v1::Bound.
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

// Returns the bytes of oracle.json.
std::string_view OracleText();

const Oracle& TheOracle();

}  // namespace mechc::acceptance
