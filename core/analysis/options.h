#pragma once

#include <optional>
#include <string_view>

#include "core/analysis/stresses.h"
#include "core/section/member.h"

// What a request may ask of the analysis, and the checks of that.
namespace mechc {

struct AnalysisOptions {
  bool analyze = false;
  std::optional<Loads> loads{};
  std::optional<double> poisson_ratio{};
  std::string_view straps{};
  bool wants_picture = false;

  bool AsksForAnalysis() const { return analyze || loads; }
  bool HasBondedStraps() const;
};

// Checks the options alone. A member uses Poisson's ratio even with no analysis.
void CheckAnalysisOptions(const AnalysisOptions& options, bool is_for_member, Rejection& rejection);

// Each checks that the options suit what was built.
void CheckAnalysisOf(const Section& section, const AnalysisOptions& options, Rejection& rejection);
void CheckAnalysisOf(const Member& member, const AnalysisOptions& options, Rejection& rejection);

}  // namespace mechc
