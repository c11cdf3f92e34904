#include "worker/kernel/search.h"

#include <chrono>

#include <fmt/format.h>

#include "core/intent/bounds.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

constexpr std::chrono::seconds kSearchTime(2);
constexpr int kMostTrials = 16;

// On a copy, since the kernel changes its input even when it fails.
std::optional<Body> Try(const Attempt& attempt, const Body& body, double size) {
  return UnlessUnsound([&] { return attempt(body.Copy(), size); });
}

// To three digits and four decimals, so that the size in a message is the very one that worked.
double Rounded(double size) {
  const double three_digits = std::stod(fmt::format("{:.3g}", size));
  return std::round(three_digits * 1e4) / 1e4;
}

// It does not say "must be", since a larger size may work too.
Refusal TooLarge(const std::string& path, double size, double limit, Purpose purpose) {
  const std::string remedy =
      limit > 0 ? fmt::format("a search up to that saw at most {} mm work", limit)
                : fmt::format("no smaller size was seen to work, so {}", purpose.way_out);
  Refusal refusal(
      path, Reason::kCannotBeMade,
      fmt::format("is {}, at which the CAD kernel cannot {}; {}", size, purpose.task, remedy));
  refusal.message.set_value(size);
  if (limit > 0) refusal.message.set_limit(limit);
  return refusal;
}

}  // namespace

Body AtSizeOrRefuse(const Body& body, double size, const std::string& path, Purpose purpose,
                    const Attempt& attempt) {
  if (std::optional<Body> made = Try(attempt, body, size)) return *std::move(made);

  const auto end = std::chrono::steady_clock::now() + kSearchTime;
  double good = 0;
  double bad = std::min(size, std::sqrt(TightBounds(body.shape()).SquareExtent()));
  for (int trial = 0; trial < kMostTrials && std::chrono::steady_clock::now() < end; ++trial) {
    // Until one works, it comes down faster and faster.
    const double next = Rounded(good > 0 ? (good + bad) / 2 : bad / (trial + 2));
    if (next <= good || next >= bad || next < part::kLeastSizeMm) break;
    Forewarn(TooLarge(path, size, good, purpose));
    (Try(attempt, body, next) ? good : bad) = next;
  }
  throw TooLarge(path, size, good, purpose);
}

}  // namespace mechc::worker
