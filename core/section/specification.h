#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

#include "core/rejection/limits.h"
#include "core/section/catalogue.h"
#include "core/section/custom/drawing.h"

// This is step 1 of checking a section: its names must be known, and its numbers in range.
namespace mechc {

struct NamedValue {
  std::string_view name;
  double value;
};

// The text of a request is UTF-8, and is owned by the caller.
struct SectionRequest {
  std::string_view family{};
  std::string_view profile{};
  std::string_view strap{};
  std::vector<NamedValue> params{};
  std::optional<custom::Drawing> custom{};
};

struct StandardShape;

// A specification is a request that passed this step.
struct Specification {
  const Profile* profile = nullptr;
  Values values{};  // Sizes that were left out are filled in by ResolveSizes.
  std::bitset<kMostParameters> is_given{};
  const StandardShape* standard = nullptr;  // It is set if the request named a standard shape.

  // Returns the name of the standard shape, or else of the profile.
  std::string_view Name() const;

  // Returns false for a parameter that the profile lacks, or an optional one that was left out.
  bool HasValue(size_t position) const;

  Quantity QuantityAt(size_t position) const;

  // Returns the value to print with four decimals. A size or a radius may be on its limit, so it is
  // rounded in the direction that still builds when it is typed back.
  double PrintableAt(size_t position) const;
};

// Reports all faults in names and ranges at once, in an order that does not depend on that of
// `params`. Returns nothing if `rejection` then holds any fault.
std::optional<Specification> Specify(const SectionRequest& request, Rejection& rejection);

}  // namespace mechc
