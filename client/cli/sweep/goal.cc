#include "client/cli/sweep/goal.h"

#include <cmath>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"

namespace mechc::cli::sweep {
namespace {

template <typename Enum>
Enum Choice(const char* option, const std::string& text, const auto& names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (SameName(names[i], text)) return static_cast<Enum>(i);
  }
  throw WrongUsage(
      fmt::format("{} is {:?} but must be one of {}", option, text, fmt::join(names, ", ")));
}

double Positive(const char* option, const std::string& text, const char* unit) {
  const double value = ParseInUnit(option, text, unit);
  if (std::isfinite(value) && value > 0) return value;
  throw WrongUsage(fmt::format("{} is {:?} but must be finite and over 0", option, text));
}

// Reads "40x30", "40" for a square, or "1.5x2in" with one unit for both.
Envelope ParseEnvelope(const std::string& text) {
  std::vector<std::string> sides =
      absl::StrSplit(absl::StrReplaceAll(text, {{"\u00d7", "x"}}), absl::ByAnyChar("xX"));
  if (sides.size() > 2) {
    throw WrongUsage(fmt::format("--fit is {:?} but must be two lengths, such as 40x30", text));
  }
  const double second = Positive("--fit", sides.back(), "mm");
  const auto unit_of = [](std::string_view side) {
    return std::string(side.substr(side.find_last_of("0123456789. ") + 1));
  };
  for (std::string& side : sides) absl::StripAsciiWhitespace(&side);
  if (unit_of(sides.front()).empty()) sides.front() += unit_of(sides.back());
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
    : rank(Choice<Rank>("--rank", options.rank, kRankNames)),
      axis(Choice<Axis>("--axis", options.axis, kAxisNames)),
      straps(Choice<Straps>("--straps", options.straps, kStrapsNames)) {
  if (options.fit) fit = ParseEnvelope(*options.fit);
  if (options.max_mass) max_mass_g_m = Positive("--max-mass", *options.max_mass, "g/m");
  if (options.min_stiffness) {
    min_stiffness_n_m2 = Positive("--min-stiffness", *options.min_stiffness, "Nm2");
  }
}

std::array<double, kFigureNames.size()> Goal::FiguresOf(const Beam& beam) const {
  const auto& [bonded, sliding] = beam.ei_n_m2;
  return {beam.envelope.x_mm,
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
  return verdict;
}

std::string Goal::StiffnessInWords(const Beam& beam) const {
  return fmt::format("EI about the {} axis, straps {}{}", kAxisNames[axis], kStrapsNames[straps],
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
  return limits.empty() ? "none" : fmt::format("{}", fmt::join(limits, ", "));
}

}  // namespace mechc::cli::sweep
