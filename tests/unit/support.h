#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>

#include "core/export/mesh.h"
#include "core/section/section.h"

namespace mechc::test {

using Params = std::map<std::string, double>;

struct Attempt {
  std::optional<Section> section;
  Rejection rejection;
};

Attempt Try(std::string_view profile, const Params& params);

// Throws if the section is rejected.
Section Build(std::string_view profile, const Params& params = {});

double ExtraOf(const Section& section, std::string_view name);

// Measures every edge against every edge, with no short cuts.
double BruteForceDistance(const Loop& a, const Loop& b);

// Checks that the loops are closed, oriented and free of crossings, and that every hole is in the
// material. An arc's ends may be `slack` off its circle.
testing::AssertionResult IsSound(const Shape& shape, double slack = 1e-8);

// Checks that the mesh is closed and oriented, with no coincident vertices and no flat triangles.
testing::AssertionResult IsWatertight(const Mesh& mesh);

}  // namespace mechc::test
