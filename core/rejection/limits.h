#pragma once

#include <optional>
#include <string_view>

#include "core/geometry/effort.h"
#include "core/rejection/rejection.h"

// These functions check numbers against limits, and word the violations. A limit that is printed in
// a message is rounded so that it passes if the caller sends it back.
namespace mechc {

// A quantity is a number in a request, with the words that a message needs for it.
struct Quantity {
  Scope scope;
  std::string_view name;
  std::string_view unit;
  double value;
  bool is_default = false;
  std::string_view subject = name;  // The message calls the quantity this.
};

// Rounds the limit to four decimals, toward the allowed side.
double Printable(Limit limit);

// Formats a place to four decimals, such as "(12.5, -3)".
std::string Printable(Point place);

// The message is like "arm_mm is 15 but must be at least 18.5589 mm", followed by `purpose`.
Violation PastLimit(const Quantity& quantity, Reason reason, Limit limit,
                    std::string_view purpose = {});

// Blames a field of the request. The message is "`field` `asked`, but the section ... at (3, 4)".
Violation CannotHave(std::string_view field, std::string_view asked, const TooIntricate& fault);

struct Range {
  double min;
  double max;
  bool whole = false;
  std::string_view min_purpose{};
};

// Returns the value if it is finite, whole where it must be, and within kToleranceMm of the range,
// and otherwise rejects it. A value just outside is clamped, so that tolerances do not add up.
std::optional<double> CheckRange(const Quantity& quantity, const Range& range,
                                 Rejection& rejection);

constexpr Range Between(size_t least, size_t most) {
  return {.min = static_cast<double>(least), .max = static_cast<double>(most), .whole = true};
}

// Returns whether a count of `things`, such as "points", is within the range, and rejects it if
// not.
bool CheckCount(Scope scope, const std::string& path, size_t count, std::string_view things,
                const Range& range, Rejection& rejection);

}  // namespace mechc
