// Reads the values of a sweep's options. Each function throws Failure for one that it cannot take.
#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"

namespace mechc::cli::sweep {

// Returns the enumerator whose name, in `names`, is the text.
template <typename Enum>
Enum Choice(const char* option, const std::string& text, const auto& names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (SameName(names[i], text)) return static_cast<Enum>(i);
  }
  throw WrongUsage(
      fmt::format("{} is {:?} but must be one of {}", option, text, fmt::join(names, ", ")));
}

inline double Positive(const char* option, const std::string& text, const char* unit) {
  const double value = ParseInUnit(option, text, unit);
  if (std::isfinite(value) && value > 0) return value;
  throw WrongUsage(fmt::format("{} is {:?} but must be finite and over 0", option, text));
}

}  // namespace mechc::cli::sweep
