#include "client/cli/sweep/beam.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "client/cli/figure.h"
#include "core/geometry/point.h"

namespace mechc::cli::sweep {
namespace {

double WithoutNoise(double figure) { return Rounded(figure, kFigureDigits); }

double InNm2(double n_mm2) { return WithoutNoise(n_mm2 / kMm2PerM2); }

// A force along y has a share across each principal axis, and the beam is free to move sideways.
ByAxis AboutEachAxis(double weak_n_mm2, double strong_n_mm2, double strong_axis_deg) {
  const double on_weak = std::pow(std::sin(Radians(strong_axis_deg)), 2);
  const double about_x =
      weak_n_mm2 > 0 ? 1 / (on_weak / weak_n_mm2 + (1 - on_weak) / strong_n_mm2) : 0;
  return {InNm2(weak_n_mm2), InNm2(strong_n_mm2), InNm2(about_x)};
}

ByAxis OfMember(const v1::Stiffness& stiffness, double turn_deg) {
  return AboutEachAxis(stiffness.ei_weak_n_mm2(), stiffness.ei_strong_n_mm2(),
                       stiffness.strong_axis_deg() + turn_deg);
}

ByAxis OfShell(const v1::SectionResult& result, double turn_deg) {
  const double modulus = result.member().shell_modulus_mpa();
  const v1::SectionReport& report = result.report();
  return AboutEachAxis(modulus * report.i_minor_mm4(), modulus * report.i_major_mm4(),
                       report.principal_angle_deg() + turn_deg);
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
      ei_n_m2{OfMember(result.member().bonded(), turned.turn_deg),
              OfMember(result.member().sliding(), turned.turn_deg)},
      gj_n_m2{InNm2(result.member().bonded().gj_n_mm2()),
              InNm2(result.member().sliding().gj_n_mm2())},
      shell_mass_g_m(PerMetre(result.member().mass_g(), result.member())),
      shell_ei_n_m2(OfShell(result, turned.turn_deg)),
      shell_gj_n_m2(
          InNm2(result.member().shear_modulus_mpa() * result.analysis().torsion_constant_mm4())),
      has_straps(result.member().strap_count() > 0),
      is_split(result.member().segment_count() > 1) {}

std::optional<Beam> Beam::WithoutStraps() const {
  if (!has_straps || is_split) return std::nullopt;
  Beam shell = *this;
  shell.mass_g_m = shell_mass_g_m;
  shell.ei_n_m2 = {shell_ei_n_m2, shell_ei_n_m2};
  shell.gj_n_m2 = {shell_gj_n_m2, shell_gj_n_m2};
  shell.has_straps = false;
  return shell;
}

bool Beam::IsSameShape(const Beam& other, double tolerance) const {
  const auto agree = [tolerance](double a, double b) {
    return std::abs(a - b) <= tolerance * std::max(a, b);
  };
  const auto bend_alike = [&](const ByAxis& a, const ByAxis& b) {
    return agree(a[kWeak], b[kWeak]) && agree(a[kStrong], b[kStrong]);
  };
  return agree(mass_g_m, other.mass_g_m) && agree(shell_mass_g_m, other.shell_mass_g_m) &&
         bend_alike(ei_n_m2[kBonded], other.ei_n_m2[kBonded]) &&
         bend_alike(ei_n_m2[kSliding], other.ei_n_m2[kSliding]) &&
         bend_alike(shell_ei_n_m2, other.shell_ei_n_m2);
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
