#include "core/rejection/limits.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/geometry/point.h"

namespace mechc {

constexpr double kStepsPerUnit = 1e4;  // Messages give four decimals.

double Printable(Limit limit) {
  // A slack of half the tolerance lets 36.350000000000001 print as 36.35, which is accepted.
  constexpr double kSlack = kToleranceMm / 2;
  const double steps = limit.bound == Bound::kMin
                           ? std::ceil((limit.value - kSlack) * kStepsPerUnit)
                           : std::floor((limit.value + kSlack) * kStepsPerUnit);
  return steps == 0 ? 0 : steps / kStepsPerUnit;  // This avoids printing "-0".
}

std::string Printable(Point place) {
  // Adding 0 turns -0 into 0.
  const auto rounded = [](double mm) { return std::round(mm * kStepsPerUnit) / kStepsPerUnit + 0; };
  return fmt::format("({}, {})", rounded(place.x), rounded(place.y));
}

namespace {

Violation MustBe(const Quantity& quantity, Reason reason, std::string_view demand) {
  return {.scope = quantity.scope,
          .parameter = std::string(quantity.name),
          .reason = reason,
          .message = fmt::format("{} is {}{} but must be {}", quantity.subject, quantity.value,
                                 quantity.is_default ? " by default" : "", demand),
          .value = quantity.value,
          .unit = quantity.unit};
}

}  // namespace

Violation PastLimit(const Quantity& quantity, Reason reason, Limit limit,
                    std::string_view purpose) {
  std::string demand =
      fmt::format("at {} {}", limit.bound == Bound::kMin ? "least" : "most", Printable(limit));
  for (const std::string_view words : {quantity.unit, purpose}) {
    if (!words.empty()) demand += fmt::format(" {}", words);
  }
  Violation violation = MustBe(quantity, reason, demand);
  violation.limit = limit;
  return violation;
}

Violation CannotHave(std::string_view field, std::string_view asked, const TooIntricate& fault) {
  return {.scope = Scope::kRequest,
          .parameter = std::string(field),
          .reason = Reason::kTooIntricate,
          .message = fmt::format("{} {}, but the section {}{}", field, asked, fault.what(),
                                 fault.place ? " at " + Printable(*fault.place) : ""),
          .place = fault.place};
}

std::optional<double> CheckRange(const Quantity& quantity, const Range& range,
                                 Rejection& rejection) {
  const double value = quantity.value;
  if (!std::isfinite(value)) {
    rejection.Add(MustBe(quantity, Reason::kNotFinite, "a finite number"));
  } else if (value < range.min - kToleranceMm) {
    rejection.Add(
        PastLimit(quantity, Reason::kOutOfRange, {Bound::kMin, range.min}, range.min_purpose));
  } else if (value > range.max + kToleranceMm) {
    rejection.Add(PastLimit(quantity, Reason::kOutOfRange, {Bound::kMax, range.max}));
  } else if (range.whole && value != std::round(value)) {
    rejection.Add(MustBe(quantity, Reason::kNotWhole, "a whole number"));
  } else {
    return std::clamp(value, range.min, range.max);
  }
  return std::nullopt;
}

bool CheckCount(Scope scope, const std::string& path, size_t count, std::string_view things,
                const Range& range, Rejection& rejection) {
  const auto value = static_cast<double>(count);
  if (value >= range.min && value <= range.max) return true;
  const std::string subject = fmt::format("the number of {} in {}", things, path);
  return CheckRange({.scope = scope, .name = path, .unit = "", .value = value, .subject = subject},
                    range, rejection)
      .has_value();
}

}  // namespace mechc
