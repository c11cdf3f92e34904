#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "core/section/stock.h"

namespace mechc {

// Positions in a profile's list of parameters. These come first in every profile, which numbers
// its own from kFirstOwnParameter.
enum CommonParameter : size_t {
  kStrapWidth,
  kStrapThickness,
  kBundleCount,
  kClearance,
  kEdgeClearance,
  kMinWall,
  kWall,
  kEdgeWall,
  kWeb,
  kFillet,
  kCornerRadius,
  kFirstOwnParameter,
};
inline constexpr size_t kMostParameters = 16;

// A number for each of a profile's parameters, by position.
struct Values : std::array<double, kMostParameters> {
  const Strap* strap = &kDefaultStrap;
};

// The smallest value of a size, and what it has to make room for.
struct Smallest {
  enum Need { kStrap, kBore, kLimb };

  double value;
  Need need;

  friend bool operator<(Smallest a, Smallest b) { return a.value < b.value; }
};

// A default that follows from the parameters before it.
struct Rule {
  std::string_view text{};
  double (*apply)(const Values&) = nullptr;
};

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();
inline constexpr double kLargestSizeMm = 2000;
inline constexpr double kDefaultWallMm = 1.2;

// One row of the table that feeds validation, ListProfiles, help and the docs.
struct Parameter {
  enum Kind {
    kPlain,
    kCount,      // Whole.
    kThickness,  // At least min_wall_mm.
    kRadius,     // At most what fits.
    kSize,       // At least `smallest`.
    kOptional,   // A least thickness that has no default, and is not judged unless given.
    kAbsent,     // A common one that this profile lacks. Any value but its default is rejected.
  };

  std::string_view name;
  std::string_view unit;
  std::string_view description;
  Kind kind = kPlain;
  double min = -kUnbounded;
  double max = kUnbounded;
  std::optional<double> default_value{};
  Rule default_rule{};
  // Given the parameters before it.
  Smallest (*smallest)(const Values&) = nullptr;

  // The bounds in words, where they follow from other parameters; else empty.
  std::string_view MinRule() const;
  std::string_view MaxRule() const;
};

inline constexpr Parameter kLengthParameter{.name = "length_mm",
                                            .unit = "mm",
                                            .description = "Length of the member",
                                            .min = 0.1,
                                            .max = 100000,
                                            .default_value = 100};

inline constexpr Parameter kMaxSegmentParameter{
    .name = "max_segment_mm",
    .unit = "mm",
    .description = "Longest piece that the printer can make",
    .min = kLengthParameter.min,
    .max = kLengthParameter.max,
    .default_rule = {.text = "length_mm"}};

inline constexpr Parameter kDensityParameter{
    .name = "density_g_cm3",
    .unit = "g/cm3",
    .description = "Density of the shell, in place of a material",
    .min = 0.01,
    .max = 25,
    .default_rule = {.text = "the material's density"}};

inline constexpr Parameter kShellModulusParameter{
    .name = "shell_modulus_mpa",
    .unit = "MPa",
    .description = "Young's modulus of the shell",
    .min = 1,
    .max = 1e6,
    .default_rule = {.text = "the material's modulus"}};

inline constexpr Parameter kStrapModulusParameter{.name = "strap_modulus_mpa",
                                                  .unit = "MPa",
                                                  .description = "Young's modulus of the straps",
                                                  .min = kShellModulusParameter.min,
                                                  .max = kShellModulusParameter.max,
                                                  .default_rule = {.text = "the strap's modulus"}};

// The numbers of a member that go beside its section.
inline constexpr std::array kMemberParameters{kLengthParameter, kDensityParameter,
                                              kMaxSegmentParameter, kShellModulusParameter,
                                              kStrapModulusParameter};

Parameter Angle(std::string_view name, std::string_view description, double default_value,
                double min, double max);

// A length that is met exactly if it is set, and is as small as it can be if it is not.
Parameter Size(std::string_view name, std::string_view description,
               Smallest (*smallest)(const Values&));

// The parameters of every profile, followed by `own`.
std::vector<Parameter> CommonParametersAnd(std::initializer_list<Parameter> own);

}  // namespace mechc
