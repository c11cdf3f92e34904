#pragma once

#include <array>
#include <vector>

#include "core/analysis/element.h"

// The unknowns of a field on a mesh, numbered in an order that keeps the matrix factors sparse.
namespace mechc::analysis {

struct Unknowns {
  // Each node of each cell has an unknown, which it may share, or has kNone if it is held at zero.
  std::vector<std::array<int, kNodes>> of_cell;
  int count = 0;
};

// A displacement is held at one node of each body. A stress function has one value all along each
// free edge, and is held on one edge of each body.
struct Numbering {
  Unknowns displacement;
  Unknowns stress_function;
};

Numbering NumberingOf(const Mesh& mesh, const std::vector<Branch>& forest);

}  // namespace mechc::analysis
