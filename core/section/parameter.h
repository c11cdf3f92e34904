#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "core/section/stock.h"

// The parameters of sections and members: their names, units, ranges and defaults.
namespace mechc {

// These are positions in a profile's list of parameters. They come first in every strap profile,
// which numbers its own parameters from kFirstOwnParameter.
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

// Values hold a number for each of a profile's parameters, by position.
struct Values : std::array<double, kMostParameters> {
  const Strap* strap = &kDefaultStrap;
};

// This is the smallest value of a size, and what that value makes room for.
struct Smallest {
  enum Need { kStrap, kBore, kLimb };

  double value;
  Need need;

  friend bool operator<(Smallest a, Smallest b) { return a.value < b.value; }
};

// A rule gives a default that follows from the parameters before it.
struct Rule {
  std::string_view text{};
  double (*apply)(const Values&) = nullptr;
};

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();
inline constexpr double kLargestSizeMm = 2000;
inline constexpr double kDefaultWallMm = 1.2;

// A parameter is one row of the table that feeds validation, ListProfiles, help and the docs.
struct Parameter {
  enum Kind {
    kPlain,
    kCount,      // It must be a whole number.
    kThickness,  // It must be at least min_wall_mm.
    kRadius,     // It must be at most the largest radius that fits.
    kSize,       // It must be at least `smallest`.
    kRequired,   // It has no default, and must be given.
    kOptional,   // It is a least thickness that has no default, and is checked only if given.
    kAbsent,     // It is common, but this profile lacks it. Any value but its default is rejected.
  };

  std::string_view name;
  std::string_view unit;
  std::string_view description;
  Kind kind = kPlain;
  double min = -kUnbounded;
  double max = kUnbounded;
  std::optional<double> default_value{};
  Rule default_rule{};
  // It may read only the parameters that come before this one.
  Smallest (*smallest)(const Values&) = nullptr;

  // Each returns a bound in words if it follows from other parameters, and otherwise no words.
  std::string_view MinRule() const;
  std::string_view MaxRule() const;
};

inline constexpr Parameter kLengthParameter{.name = "length_mm",
                                            .unit = "mm",
                                            .description = "The member's length, in mm.",
                                            .min = 0.1,
                                            .max = 100000,
                                            .default_value = 100};

inline constexpr Parameter kMaxSegmentParameter{
    .name = "max_segment_mm",
    .unit = "mm",
    .description = "The longest piece that the printer can make, in mm.",
    .min = kLengthParameter.min,
    .max = kLengthParameter.max,
    .default_rule = {.text = "length_mm"}};

inline constexpr Parameter kDensityParameter{
    .name = "density_g_cm3",
    .unit = "g/cm3",
    .description = "The shell's density, in g/cm3. Give this or a material.",
    .min = 0.01,
    .max = 25,
    .default_rule = {.text = "the material's density"}};

inline constexpr Parameter kShellModulusParameter{
    .name = "shell_modulus_mpa",
    .unit = "MPa",
    .description = "The Young's modulus of the shell, in MPa.",
    .min = 1,
    .max = 1e6,
    .default_rule = {.text = "the material's modulus"}};

inline constexpr Parameter kStrapModulusParameter{
    .name = "strap_modulus_mpa",
    .unit = "MPa",
    .description = "The Young's modulus of the straps, in MPa.",
    .min = kShellModulusParameter.min,
    .max = kShellModulusParameter.max,
    .default_rule = {.text = "the strap's modulus"}};

inline constexpr Parameter kShearModulusParameter{
    .name = "shear_modulus_mpa",
    .unit = "MPa",
    .description = "The shear modulus of the shell, in MPa.",
    .min = 0.1,
    .max = kShellModulusParameter.max,
    .default_rule = {.text = "E / 2 (1 + Poisson's ratio)"}};

// These numbers of a member's request stand beside its section, not in it.
inline constexpr std::array kMemberParameters{kLengthParameter, kDensityParameter,
                                              kMaxSegmentParameter, kShellModulusParameter,
                                              kStrapModulusParameter};

Parameter Angle(std::string_view name, std::string_view description, double default_value,
                double min, double max);

// A size is a length that is met exactly if it is set, and is as small as possible if it is not.
Parameter Size(std::string_view name, std::string_view description,
               Smallest (*smallest)(const Values&));

// Returns the parameters that every profile has, followed by `own`.
std::vector<Parameter> CommonParametersAnd(std::initializer_list<Parameter> own);

}  // namespace mechc
