#pragma once

#include <array>
#include <string_view>

// These bounds say how far a figure may be from the oracle's. The oracle records the same numbers,
// and a test compares them, so neither can be loosened alone. See docs/reference/acceptance.md.
namespace mechc::acceptance {

constexpr double kLengthBoundMm = 1e-4;
constexpr double kAreaBoundMm2 = 1e-3;
constexpr double kRelativeCap = 1e-4;

constexpr std::array<std::string_view, 3> kRegimeBKeys{"SECTION_AREA_MM2", "VOLUME_MM3", "MASS_G"};
constexpr int kSignificantFigures = 6;
constexpr int kRegimeBUnits = 8;
constexpr int kSectionAreaUnits = 3;

// Figures of one reply that follow from each other differ only by the rounding of doubles.
constexpr double kRounding = 1e-9;

// Returns one unit in the last significant figure that the oracle records.
double UnitOf(double expected);

// Returns regime B's bound for its three keys and regime A's for others, capped by kRelativeCap.
double BoundFor(std::string_view key, double expected);

}  // namespace mechc::acceptance
