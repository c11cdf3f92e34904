// The points of a sweep. A Design is what is asked for, and a Beam is a design once it is built.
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

// A Design points into the catalogue, which must outlive it.
struct Design {
  const v1::Profile* profile;
  const v1::Strap* strap;              // It is null if the profile has no straps.
  std::vector<Setting> settings;       // The parameters that are not left to their defaults.
  const std::string* shape = nullptr;  // It names a standard shape. `profile` is then its series.

  // Returns the value for a section's `profile`.
  const std::string& Name() const { return shape != nullptr ? *shape : profile->name(); }
  std::string StrapName() const { return strap != nullptr ? strap->name() : ""; }
};

// About x, EI is what resists a force along y, with the section turned as it is listed.
enum Axis : uint8_t { kWeak, kStrong, kX };
enum Straps : uint8_t { kBonded, kSliding };
inline constexpr std::array kAxisNames{"weak", "strong", "x"};
inline constexpr std::array kStrapsNames{"bonded", "sliding"};

// Figures are rounded to this many digits to remove floating-point noise. A 40 mm square then fits
// in 40 mm, and two ways to build one shape are a tie.
inline constexpr int kFigureDigits = 11;

using ByAxis = std::array<double, kAxisNames.size()>;

struct Beam {
  // With an envelope to `fit` in, the result must have its outline.
  Beam(Design built, const v1::SectionResult& result, const std::optional<Envelope>& fit);

  // Returns the same shell with its channels empty. Returns nothing if the beam has no strap, or is
  // in pieces that only the straps join.
  std::optional<Beam> WithoutStraps() const;

  // Whether all the masses and stiffnesses agree within this share. Those about x are left out,
  // so that none changes with a turn, or with the profile and the parameters by which a section is
  // named.
  bool IsSameShape(const Beam& other, double tolerance) const;

  Design design;
  Envelope envelope;  // The section's size before any turn.
  // The turn is 0 if the section fits as it is, else 90 degrees if that fits, else the best turn.
  Turned turned;
  double mass_g_m;                // The shell and the straps together.
  std::array<ByAxis, 2> ei_n_m2;  // Indexed by Straps.
  std::array<double, 2> gj_n_m2;  // Indexed by Straps. It is 0 if the section was not analyzed.
  double shell_mass_g_m;
  ByAxis shell_ei_n_m2;
  double shell_gj_n_m2;
  bool has_straps;
  bool is_split;  // For a split beam, `ei_n_m2` is the stiffness across a cut.
};

// Returns the settings as a user would type them, such as "wall_mm=1 side_mm=40".
std::string TypedSettings(const Design& design);

}  // namespace mechc::cli::sweep
