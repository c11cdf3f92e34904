#include "client/cli/sweep/csv.h"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace mechc::cli::sweep {
namespace {

std::string Text(std::string text) {
  // A spreadsheet would run text that starts with one of these characters as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}));
}

}  // namespace

Csv::Csv(const Plan& plan, const Goal& goal) : goal_(goal) {
  for (const GivenParameter& given : plan.given()) parameters_.push_back(given.name);
  for (const std::string& name : plan.SearchedNames()) parameters_.push_back(name);
}

std::string Csv::Header() const {
  std::string line = "profile,strap";
  for (const std::string& name : parameters_) line += fmt::format(",{}", Text(name));
  return fmt::format("{},outcome,{},message\r\n", line, fmt::join(goal_.FigureNames(), ","));
}

std::string Csv::Row(const JudgedBeam& point) const {
  const Verdict& verdict = point.verdict;
  return fmt::format("{},{},{},\r\n", Cells(point.beam.design),
                     verdict.Passes() ? "passed" : verdict.FirstLimitMissed(),
                     fmt::join(goal_.FiguresOf(point.beam), ","));
}

std::string Csv::Row(const Design& design, const v1::Violation& violation) const {
  return fmt::format("{},{}{},{}\r\n", Cells(design), Text(violation.reason()),
                     std::string(goal_.FigureNames().size(), ','), Text(violation.message()));
}

std::string Csv::Cells(const Design& design) const {
  std::vector<std::string> cells(parameters_.size());
  for (const auto& [parameter, value] : design.settings) {
    cells[std::ranges::find(parameters_, parameter->name()) - parameters_.begin()] =
        fmt::to_string(value);
  }
  cells.insert(cells.begin(), {Text(design.Name()), Text(design.StrapName())});
  return fmt::format("{}", fmt::join(cells, ","));
}

}  // namespace mechc::cli::sweep
