#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/sweep/turn.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli::sweep {

struct Setting {
  const v1::Parameter* parameter;
  double value;
};

// One point of a sweep. It points into the catalogue.
struct Design {
  const v1::Profile* profile;
  const v1::Strap* strap;
  std::vector<Setting> settings;  // The parameters that are not left to their defaults.
};

enum Axis : uint8_t { kWeak, kStrong };
enum Straps : uint8_t { kBonded, kSliding };
inline constexpr std::array kAxisNames{"weak", "strong"};
inline constexpr std::array kStrapsNames{"bonded", "sliding"};

// Without rounding noise, a 40 mm square fits in 40 mm, and two ways to one shape are a tie.
inline constexpr int kFigureDigits = 11;

// A design that was built.
struct Beam {
  // With an envelope to `fit` in, the result must have its outline.
  Beam(Design built, const v1::SectionResult& result, const std::optional<Envelope>& fit);

  // The same shell with its channels empty. Unset if it has no strap, or is in pieces that only the
  // straps join.
  std::optional<Beam> WithoutStraps() const;

  // Whether all the masses and stiffnesses agree within this share. None of them changes with a
  // turn, or with the profile and the parameters by which a section is named.
  bool IsSameShape(const Beam& other, double tolerance) const;

  Design design;
  Envelope envelope;  // As the section is built.
  // Not turned if it fits so, or else by 90 degrees if it fits so, or else by the best turn.
  Turned turned;
  double mass_g_m;                               // Of shell and straps.
  std::array<std::array<double, 2>, 2> ei_n_m2;  // By Straps, then by Axis.
  double shell_mass_g_m;
  std::array<double, 2> shell_ei_n_m2;  // By Axis.
  bool has_straps;
  bool is_split;  // If so, `ei_n_m2` is what crosses a cut.
};

// Its settings as they are typed: "wall_mm=1 side_mm=40".
std::string TypedSettings(const Design& design);

}  // namespace mechc::cli::sweep
