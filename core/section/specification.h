#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

#include "core/rejection/limits.h"
#include "core/section/catalogue.h"
#include "core/section/custom/drawing.h"

namespace mechc {

struct NamedValue {
  std::string_view name;
  double value;
};

// A section as a caller asked for it. The text is UTF-8, and belongs to the caller.
struct SectionRequest {
  std::string_view family{};
  std::string_view profile{};
  std::string_view strap{};
  std::vector<NamedValue> params{};
  std::optional<custom::Drawing> custom{};
};

// A request whose names are known and whose numbers are in range.
struct Specification {
  const Profile* profile = nullptr;
  Values values{};  // Sizes that were left out are filled in by ResolveSizes.
  std::bitset<kMostParameters> is_given{};

  // False for a parameter that the profile lacks, and for an optional one that was left out.
  bool HasValue(size_t position) const;

  Quantity QuantityAt(size_t position) const;

  // The value for four decimals. A size or a radius may be on its limit, so each is rounded the way
  // that still builds when it is typed back.
  double PrintableAt(size_t position) const;
};

// Step 1 of checking: names and ranges. It reports all such faults at once, in an order that does
// not depend on that of `params`, and returns nothing if `rejection` then holds any fault.
std::optional<Specification> Specify(const SectionRequest& request, Rejection& rejection);

}  // namespace mechc
