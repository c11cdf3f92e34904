#include "client/cli/sweep/beam.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "client/cli/figure.h"

namespace mechc::cli::sweep {
namespace {

double WithoutNoise(double figure) { return Rounded(figure, kFigureDigits); }

std::array<double, 2> ByAxis(const v1::Stiffness& stiffness) {
  return {WithoutNoise(stiffness.ei_weak_n_mm2() / kMm2PerM2),
          WithoutNoise(stiffness.ei_strong_n_mm2() / kMm2PerM2)};
}

std::array<double, 2> OfShell(const v1::SectionResult& result) {
  const double modulus = result.member().shell_modulus_mpa();
  return {WithoutNoise(modulus * result.report().i_minor_mm4() / kMm2PerM2),
          WithoutNoise(modulus * result.report().i_major_mm4() / kMm2PerM2)};
}

double PerMetre(double mass_g, const v1::Member& member) {
  return WithoutNoise(mass_g * (1000 / member.length_mm()));
}

Turned TurnedToFit(const Envelope& envelope, const v1::Outline& outline,
                   const std::optional<Envelope>& fit) {
  if (!fit || envelope.FitsIn(*fit)) return {0, envelope};
  if (const Envelope upright{envelope.y_mm, envelope.x_mm}; upright.FitsIn(*fit)) {
    return {90, upright};
  }
  const auto [turn_deg, size] = BestTurn(outline.loops(0), *fit);
  return {WithoutNoise(turn_deg), {WithoutNoise(size.x_mm), WithoutNoise(size.y_mm)}};
}

}  // namespace

Beam::Beam(Design built, const v1::SectionResult& result, const std::optional<Envelope>& fit)
    : design(std::move(built)),
      envelope{WithoutNoise(result.report().envelope_x_mm()),
               WithoutNoise(result.report().envelope_y_mm())},
      turned(TurnedToFit(envelope, result.outline(), fit)),
      mass_g_m(PerMetre(result.member().total_mass_g(), result.member())),
      ei_n_m2{ByAxis(result.member().bonded()), ByAxis(result.member().sliding())},
      shell_mass_g_m(PerMetre(result.member().mass_g(), result.member())),
      shell_ei_n_m2(OfShell(result)),
      has_straps(result.member().strap_count() > 0),
      is_split(result.member().segment_count() > 1) {}

std::optional<Beam> Beam::WithoutStraps() const {
  if (!has_straps || is_split) return std::nullopt;
  Beam shell = *this;
  shell.mass_g_m = shell_mass_g_m;
  shell.ei_n_m2 = {shell_ei_n_m2, shell_ei_n_m2};
  shell.has_straps = false;
  return shell;
}

bool Beam::IsSameShape(const Beam& other, double tolerance) const {
  const auto agree = [tolerance](double a, double b) {
    return std::abs(a - b) <= tolerance * std::max(a, b);
  };
  return agree(mass_g_m, other.mass_g_m) && agree(shell_mass_g_m, other.shell_mass_g_m) &&
         std::ranges::equal(ei_n_m2[kBonded], other.ei_n_m2[kBonded], agree) &&
         std::ranges::equal(ei_n_m2[kSliding], other.ei_n_m2[kSliding], agree) &&
         std::ranges::equal(shell_ei_n_m2, other.shell_ei_n_m2, agree);
}

std::string TypedSettings(const Design& design) {
  std::vector<std::string> words;
  words.reserve(design.settings.size());
  for (const auto& [parameter, value] : design.settings) {
    words.push_back(fmt::format("{}={}", parameter->name(), value));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace mechc::cli::sweep
