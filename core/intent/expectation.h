#pragma once

#include "core/intent/params.h"

// Reads what an Intent is made of and what it must measure, and holds a built part to that.
namespace mechc::part {

// This describes the object that "expect" holds.
const Kind& ExpectObject();
Expectation ReadExpectation(const Object& given, Variables& variables, Rejection& rejection);

inline constexpr Range kDensities{.min = 0.001, .max = 30};

std::vector<std::string_view> PartMaterials();
// Fills in the history's material and density.
void ReadMaterial(const Intent& intent, History& history, Rejection& rejection);

struct Measured {
  double volume_mm3, mass_g;
  std::array<double, 3> size_mm;
  int solid_count, hole_count;
};

// Rejects each expected figure that the part misses. The limit is the figure that was measured.
void CheckExpectation(const Expectation& expected, const Measured& measured, Rejection& rejection);

}  // namespace mechc::part
