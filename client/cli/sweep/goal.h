// What a sweep is looking for: the limits that a beam must meet, and the figure to rank beams by.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/cli/command_line.h"
#include "client/cli/sweep/beam.h"
#include "client/cli/sweep/span.h"

namespace mechc::cli::sweep {

enum Rank : uint8_t { kStiffnessPerMass, kStiffness, kMass };
inline constexpr std::array kRankNames{"stiffness-per-mass", "stiffness", "mass"};

// These figures of a beam are always written to CSV and JSON.
inline constexpr std::array kFigureNames{"envelope_x_mm",
                                         "envelope_y_mm",
                                         "mass_g_m",
                                         "bonded_ei_weak_n_m2",
                                         "bonded_ei_strong_n_m2",
                                         "sliding_ei_weak_n_m2",
                                         "sliding_ei_strong_n_m2",
                                         "stiffness_per_mass",
                                         "turn_deg",
                                         "turned_x_mm",
                                         "turned_y_mm"};

// The limits are named after their options, and listed with the most important first.
enum Limit : uint8_t { kFit, kMaxMass, kMinStiffness, kMaxSag, kMinTorsion };
inline constexpr std::array kLimitNames{"fit", "max-mass", "min-stiffness", "max-sag",
                                        "min-torsion"};

// A Verdict says how well a beam meets the goal.
struct Verdict {
  // The share by which the beam is outside each limit, or 0.
  std::array<double, kLimitNames.size()> excess{};
  std::pair<double, double> score;  // Higher is better. The second number breaks a tie.

  // Returns the name of the first limit that the beam misses, or an empty string.
  std::string_view FirstLimitMissed() const;
  bool Passes() const { return FirstLimitMissed().empty(); }
  // Nearness to a later limit never makes up for missing an earlier one.
  bool Beats(const Verdict& other) const {
    return excess != other.excess ? excess < other.excess : score > other.score;
  }
};

struct JudgedBeam {
  Beam beam;
  Verdict verdict;
};

struct Goal {
  explicit Goal(const SweepOptions& options);  // Throws Failure.

  double StiffnessOf(const Beam& beam) const { return beam.ei_n_m2[straps][axis]; }
  double StiffnessPerMassOf(const Beam& beam) const { return StiffnessOf(beam) / beam.mass_g_m; }
  double SagMmOf(const Beam& beam) const;  // There must be a span.
  // The figures are those of kFigureNames, and then those that only this goal asks about.
  std::vector<std::string_view> FigureNames() const;
  std::vector<double> FiguresOf(const Beam& beam) const;
  // Two beams are one if they are the same shape, and lie the same way where that matters.
  bool AreTwins(const Beam& a, const Beam& b, double tolerance) const;
  Verdict Judge(const Beam& beam) const;

  std::string StiffnessInWords(const Beam& beam) const;
  std::string RankInWords() const;
  std::string LimitsInWords() const;

  Rank rank;
  Axis axis;
  Straps straps;
  std::optional<Envelope> fit;
  std::optional<double> max_mass_g_m;
  std::optional<double> min_stiffness_n_m2;
  std::optional<double> min_torsion_n_m2;
  std::optional<Span> span;
};

}  // namespace mechc::cli::sweep
