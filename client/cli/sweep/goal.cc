#include "client/cli/sweep/goal.h"

#include <algorithm>

#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/sweep/option_values.h"

namespace mechc::cli::sweep {
namespace {

// Reads "40x30", "40" for a square, or "1.5x2in" with one unit for both.
Envelope ParseEnvelope(const std::string& text) {
  const std::vector<std::string> sides = SplitSizes(text);
  if (sides.size() > 2) {
    throw WrongUsage(fmt::format("--fit is {:?} but must be two lengths, such as 40x30", text));
  }
  const double second = Positive("--fit", sides.back(), "mm");
  const double first = Positive("--fit", sides.front(), "mm");
  return {Rounded(first, kFigureDigits), Rounded(second, kFigureDigits)};
}

}  // namespace

std::string_view Verdict::FirstLimitMissed() const {
  for (size_t i = 0; i < excess.size(); ++i) {
    if (excess[i] > 0) return kLimitNames[i];
  }
  return {};
}

Goal::Goal(const SweepOptions& options)
    : rank(options.max_sag || options.min_torsion ? kMass : kStiffnessPerMass),
      axis(options.span ? kX : kWeak),
      straps(kSliding),
      span(Span::From(options)) {
  if (options.rank) rank = Choice<Rank>("--rank", *options.rank, kRankNames);
  if (options.axis) axis = Choice<Axis>("--axis", *options.axis, kAxisNames);
  if (options.straps) straps = Choice<Straps>("--straps", *options.straps, kStrapsNames);
  if (options.min_torsion)
    min_torsion_n_m2 = Positive("--min-torsion", *options.min_torsion, "Nm2");
  if (options.fit) fit = ParseEnvelope(*options.fit);
  if (options.max_mass) max_mass_g_m = Positive("--max-mass", *options.max_mass, "g/m");
  if (options.min_stiffness) {
    min_stiffness_n_m2 = Positive("--min-stiffness", *options.min_stiffness, "Nm2");
  }
}

double Goal::SagMmOf(const Beam& beam) const {
  return Rounded(span.value().SagMm(StiffnessOf(beam), beam.mass_g_m), kFigureDigits);
}

std::vector<std::string_view> Goal::FigureNames() const {
  std::vector<std::string_view> names(kFigureNames.begin(), kFigureNames.end());
  if (axis == kX) names.emplace_back("ei_x_n_m2");
  if (span) names.emplace_back("sag_mm");
  if (min_torsion_n_m2) names.emplace_back("gj_n_m2");
  return names;
}

std::vector<double> Goal::FiguresOf(const Beam& beam) const {
  const auto& [bonded, sliding] = beam.ei_n_m2;
  std::vector figures{beam.envelope.x_mm,
                      beam.envelope.y_mm,
                      beam.mass_g_m,
                      bonded[kWeak],
                      bonded[kStrong],
                      sliding[kWeak],
                      sliding[kStrong],
                      Rounded(StiffnessPerMassOf(beam), kFigureDigits),
                      beam.turned.turn_deg,
                      beam.turned.envelope.x_mm,
                      beam.turned.envelope.y_mm};
  if (axis == kX) figures.push_back(StiffnessOf(beam));
  if (span) figures.push_back(SagMmOf(beam));
  if (min_torsion_n_m2) figures.push_back(beam.gj_n_m2[straps]);
  return figures;
}

bool Goal::AreTwins(const Beam& a, const Beam& b, double tolerance) const {
  const auto [least, most] = std::minmax({StiffnessOf(a), StiffnessOf(b)});
  return a.IsSameShape(b, tolerance) && most - least <= tolerance * most;
}

Verdict Goal::Judge(const Beam& beam) const {
  const std::array scores{StiffnessPerMassOf(beam), StiffnessOf(beam), -beam.mass_g_m};
  Verdict verdict{.score = {scores[rank], scores[kStiffnessPerMass]}};
  const auto hold = [&](Limit limit, double value, double most) {
    if (value > most) verdict.excess[limit] += (value - most) / most;
  };
  if (fit) {
    hold(kFit, beam.turned.envelope.x_mm, fit->x_mm);
    hold(kFit, beam.turned.envelope.y_mm, fit->y_mm);
  }
  if (max_mass_g_m) hold(kMaxMass, beam.mass_g_m, *max_mass_g_m);
  if (min_stiffness_n_m2) hold(kMinStiffness, *min_stiffness_n_m2, StiffnessOf(beam));
  if (span && span->max_sag_mm) hold(kMaxSag, SagMmOf(beam), *span->max_sag_mm);
  if (min_torsion_n_m2) hold(kMinTorsion, *min_torsion_n_m2, beam.gj_n_m2[straps]);
  return verdict;
}

std::string Goal::StiffnessInWords(const Beam& beam) const {
  const bool takes_straps = beam.design.strap != nullptr;
  return fmt::format("EI about the {} axis{}{}", kAxisNames[axis],
                     takes_straps ? fmt::format(", straps {}", kStrapsNames[straps]) : "",
                     beam.is_split ? ", across a cut" : "");
}

std::string Goal::RankInWords() const {
  constexpr std::array kWords{"stiffness per mass", "stiffness", "least mass"};
  return kWords[rank];
}

std::string Goal::LimitsInWords() const {
  std::vector<std::string> limits;
  if (fit) limits.push_back(fmt::format("fits in {} x {} mm", fit->x_mm, fit->y_mm));
  if (max_mass_g_m) limits.push_back(fmt::format("at most {} g/m", *max_mass_g_m));
  if (min_stiffness_n_m2) limits.push_back(fmt::format("at least {} N m2", *min_stiffness_n_m2));
  if (span && span->max_sag_mm)
    limits.push_back(fmt::format("sags at most {} mm", Figure(*span->max_sag_mm)));
  if (min_torsion_n_m2) limits.push_back(fmt::format("GJ at least {} N m2", *min_torsion_n_m2));
  return limits.empty() ? "none" : fmt::format("{}", fmt::join(limits, ", "));
}

}  // namespace mechc::cli::sweep
