// Prints the result of a finished sweep, as tables or as JSON.
#pragma once

#include <string>

#include "client/cli/sweep/plan.h"
#include "client/cli/sweep/tally.h"

namespace mechc::cli::sweep {

struct Report {
  // The tables show the best beams, so at least one beam must have passed.
  void PrintTables() const;
  void PrintJson() const;
  std::string WhyNonePasses() const;

  const Plan& plan;
  const Goal& goal;
  const Tally& tally;
  const v1::BuildMemberRequest& request;
  const std::string& request_file;
};

}  // namespace mechc::cli::sweep
