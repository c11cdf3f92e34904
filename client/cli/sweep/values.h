// Reads the lists and ranges of values that a sweep's parameters take.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mechc::cli::sweep {

inline constexpr int64_t kMostPoints = 5'000'000;

// Throws Failure if a sweep of this many points would be over kMostPoints.
void CheckPointCount(double count);

// Reads numbers and ranges between commas, such as "1,2,3" or "0.8:2:0.2,1/8in", in the unit that
// `name` ends with. The values are sorted, with no duplicates. Throws Failure.
std::vector<double> ParseValues(const std::string& name, const std::string& text, bool is_count);

}  // namespace mechc::cli::sweep
