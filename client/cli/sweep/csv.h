// Formats a sweep's points as the lines of a CSV file, following RFC 4180.
#pragma once

#include <string>
#include <vector>

#include "client/cli/sweep/plan.h"

namespace mechc::cli::sweep {

class Csv {
 public:
  Csv(const Plan& plan, const Goal& goal);

  std::string Header() const;
  std::string Row(const JudgedBeam& point) const;
  std::string Row(const Design& design, const v1::Violation& violation) const;

 private:
  std::string Cells(const Design& design) const;

  const Goal& goal_;
  std::vector<std::string> parameters_;
};

}  // namespace mechc::cli::sweep
