#include "client/cli/sweep/values.h"

#include <algorithm>
#include <cmath>

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"

namespace mechc::cli::sweep {
namespace {

// A range includes its end if the last step passes the end by no more than this share of a step.
constexpr double kEndTolerance = 1e-9;
// Values are rounded to this many digits, so that 0.1 + 0.2 is 0.3.
constexpr int kValueDigits = 12;

void AddRange(const std::string& name, const std::string& text, bool is_count,
              std::vector<double>& values) {
  const auto wrong = [&](const char* rule) {
    return WrongUsage(fmt::format("{} has {:?} but {}", name, text, rule));
  };
  std::vector<double> numbers;
  for (const absl::string_view part : absl::StrSplit(text, ':')) {
    numbers.push_back(ParseQuantity(name, std::string(part)));
    if (!std::isfinite(numbers.back())) throw wrong("its numbers must be finite");
  }
  if (numbers.size() == 1) return values.push_back(numbers.front());
  if (numbers.size() == 2 && is_count) numbers.push_back(1);
  if (numbers.size() != 3) throw wrong("a range is FROM:TO:STEP, such as 0.8:2:0.2");
  const double from = numbers[0];
  const double to = numbers[1];
  const double step = numbers[2];
  if (to < from || step <= 0) throw wrong("FROM:TO:STEP must go up, by a step over 0");

  const double count = std::floor((to - from) / step + kEndTolerance) + 1;
  CheckPointCount(static_cast<double>(values.size()) + count);
  for (int i = 0; i < count; ++i) values.push_back(Rounded(from + i * step, kValueDigits));
}

}  // namespace

void CheckPointCount(double count) {
  if (count <= kMostPoints) return;
  throw WrongUsage(
      fmt::format("the sweep may take {:.10g} points, and the limit is {}; use larger steps, or "
                  "fewer profiles or parameters",
                  count, kMostPoints));
}

std::vector<double> ParseValues(const std::string& name, const std::string& text, bool is_count) {
  std::vector<double> values;
  for (const absl::string_view item : absl::StrSplit(text, ',')) {
    try {
      AddRange(name, std::string(item), is_count, values);
    } catch (const Failure& failure) {
      const bool is_range_in_list = item != text && absl::StrContains(item, ':');
      if (!is_range_in_list) throw;
      throw WrongUsage(
          fmt::format("{}; a comma separates values here, so write a decimal comma as a point",
                      failure.what()));
    }
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace mechc::cli::sweep
