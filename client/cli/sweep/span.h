// A beam on its supports with its loads, and how far it sags by the theory of slender beams.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "client/cli/command_line.h"

namespace mechc::cli::sweep {

enum Ends : uint8_t { kSimple, kFixed, kCantilever };
inline constexpr std::array kSupportNames{"simple", "fixed", "cantilever"};

struct Span {
  // Returns nothing if there is no --span. Throws Failure.
  static std::optional<Span> From(const SweepOptions& options);

  // The sag is greatest at the middle, or at a cantilever's free end.
  double SagMm(double ei_n_m2, double mass_g_m) const;

  std::string InWords() const;

  double length_mm;
  Ends ends;
  double load_n = 0;  // It acts where the sag is greatest.
  double spread_load_n_m = 0;
  bool has_self_weight = true;
  std::optional<double> max_sag_mm{};
};

}  // namespace mechc::cli::sweep
