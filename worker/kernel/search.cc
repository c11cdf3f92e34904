#include "worker/kernel/search.h"

#include <ctime>

#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

// This is CPU time, so that a busy machine gets as far as an idle one.
constexpr std::clock_t kSearchTime = 2 * CLOCKS_PER_SEC;
constexpr int kMostTrials = 16;

// This works on a copy, since the kernel changes its input even when it fails.
std::optional<Body> Try(const Attempt& attempt, const Body& body, double size) {
  return UnlessUnsound([&] { return attempt(body.Copy(), size); });
}

// Rounds to three digits and four decimals, so that a message gives the very size that worked.
double Rounded(double size) {
  const double three_digits = std::stod(fmt::format("{:.3g}", size));
  return std::round(three_digits * 1e4) / 1e4;
}

// The message does not say "must be", since a larger size may work too.
Rejected TooLarge(const std::string& path, double size, double limit, Purpose purpose) {
  const std::string remedy =
      limit != 0
          ? fmt::format("a search up to that saw at {} {} {} work", limit > 0 ? "most" : "least",
                        limit, path.ends_with("_deg") ? "deg" : "mm")
          : fmt::format("no smaller size was seen to work, so {}", purpose.way_out);
  Rejected rejected(
      path, Reason::kCannotBeMade,
      fmt::format("is {}, at which the CAD kernel cannot {}; {}", size, purpose.task, remedy));
  rejected.violation.value = size;
  if (limit != 0) rejected.violation.limit = {limit > 0 ? Bound::kMax : Bound::kMin, limit};
  return rejected;
}

}  // namespace

void RejectSize(double size, double ceiling, const std::string& path, Purpose purpose,
                const std::function<bool(double size)>& works) {
  const std::clock_t end = std::clock() + kSearchTime;
  const double sign = std::copysign(1, size);
  double good = 0;
  double bad = std::min(std::abs(size), ceiling);
  for (int trial = 0; trial < kMostTrials && std::clock() < end; ++trial) {
    // Until some size works, each trial is smaller by a greater factor.
    const double next = Rounded(good > 0 ? (good + bad) / 2 : bad / (trial + 2));
    if (next <= good || next >= bad || next < part::kLeastSizeMm) break;
    Forewarn(TooLarge(path, size, sign * good, purpose).violation);
    (works(sign * next) ? good : bad) = next;
  }
  throw TooLarge(path, size, sign * good, purpose);
}

Body AtSizeOrReject(const Body& body, double size, const std::string& path, Purpose purpose,
                    const Attempt& attempt) {
  if (std::optional<Body> made = Try(attempt, body, size)) return *std::move(made);
  const double ceiling =
      path.ends_with("_deg") ? std::abs(size) : std::sqrt(TightBounds(body.shape()).SquareExtent());
  RejectSize(size, ceiling, path, purpose,
             [&](double smaller) { return Try(attempt, body, smaller).has_value(); });
}

}  // namespace mechc::worker
