#include "client/cli/sweep/csv.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/export/csv.h"

namespace mechc::cli::sweep {

Csv::Csv(const Plan& plan, const Goal& goal) : goal_(goal) {
  for (const GivenParameter& given : plan.given()) parameters_.push_back(given.name);
  for (const std::string& name : plan.SearchedNames()) parameters_.push_back(name);
}

std::string Csv::Header() const {
  std::string line = "profile,strap";
  for (const std::string& name : parameters_) line += fmt::format(",{}", CsvText(name));
  return fmt::format("{},outcome,{},message\r\n", line, fmt::join(goal_.FigureNames(), ","));
}

std::string Csv::Row(const JudgedBeam& point) const {
  const Verdict& verdict = point.verdict;
  return fmt::format("{},{},{},\r\n", Cells(point.beam.design),
                     verdict.Passes() ? "passed" : verdict.FirstLimitMissed(),
                     fmt::join(goal_.FiguresOf(point.beam), ","));
}

std::string Csv::Row(const Design& design, const v1::Violation& violation) const {
  return fmt::format("{},{}{},{}\r\n", Cells(design), CsvText(violation.reason()),
                     std::string(goal_.FigureNames().size(), ','), CsvText(violation.message()));
}

std::string Csv::Cells(const Design& design) const {
  std::vector<std::string> cells(parameters_.size());
  for (const auto& [parameter, value] : design.settings) {
    cells[std::ranges::find(parameters_, parameter->name()) - parameters_.begin()] =
        fmt::to_string(value);
  }
  cells.insert(cells.begin(), {CsvText(design.Name()), CsvText(design.StrapName())});
  return fmt::format("{}", fmt::join(cells, ","));
}

}  // namespace mechc::cli::sweep
