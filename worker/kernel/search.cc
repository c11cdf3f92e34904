#include "worker/kernel/search.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/isolation.h"

namespace mechc::worker {
namespace {

constexpr int kFewestTrials = 2;
constexpr int kMostTrials = 16;

// A search may handle this many plain faces in all its trials, which takes a few seconds.
constexpr int kFacesInSearch = 400;

// Returns how many plain faces would be as much work as the shape, which may be a mere outline.
int WeightOf(const TopoDS_Shape& shape) {
  constexpr int kWeightOfCurved = 6;
  if (PartsOf(shape, TopAbs_SOLID).empty()) return static_cast<int>(PartsOf(shape, TopAbs_EDGE).size() / 2);
  int weight = 0;
  for (const TopoDS_Face& face : FacesOf(shape)) {
    const bool is_plain = BRepAdaptor_Surface(face, /*R=*/false).GetType() <= GeomAbs_Torus &&
                          HasOnlyLinesAndCircles(face);
    weight += is_plain ? 1 : kWeightOfCurved;
  }
  return weight;
}

// Rounds to three digits and four decimals, so that a message gives the very size that worked.
double Rounded(double size) {
  const double three_digits = std::stod(fmt::format("{:.3g}", size));
  return std::round(three_digits * 1e4) / 1e4;
}

class SizeSearch {
 public:
  SizeSearch(const SizedTask& task, const std::vector<Attempt>& attempts)
      : task_(task),
        attempts_(attempts),
        sign_(std::copysign(1, task.size)),
        weight_(std::max(1, WeightOf(task.subject))) {}

  Rejected Run() {
    double bad = std::abs(task_.size);
    if (!IsAngle() && IsOfSolid()) bad = std::min(bad, std::sqrt(TightBounds(task_.subject).SquareExtent()));
    if (const std::optional<GeometricLimit> limit = task_.limit ? task_.limit() : std::nullopt) {
      bad = std::floor(limit->size * 1e4 + 1e-2) / 1e4;
      if (bad >= part::kLeastSizeMm && Works(bad))
        return Saying(bad, fmt::format("but can be at most {} mm, since {}", bad, limit->cause));
    }
    const double good = Bisected(bad);
    // The message does not say "must be", since a larger size may work too.
    const std::string remedy =
        good > 0 ? fmt::format("a search up to that saw at {} {} {} work",
                               sign_ > 0 ? "most" : "least", sign_ * good, IsAngle() ? "deg" : "mm")
                 : fmt::format("no smaller size was seen to work, so {}", task_.way_out);
    return Saying(good, fmt::format("at which the CAD kernel cannot {}; {}", task_.task, remedy));
  }

 private:
  bool IsAngle() const { return task_.path.ends_with("_deg"); }

  bool IsOfSolid() const { return !PartsOf(task_.subject, TopAbs_SOLID).empty(); }

  // The time allowed is tens of times what a sound trial takes, so only a hang reaches it.
  bool Works(double size) {
    const std::chrono::seconds most_cpu(3 + weight_ / 10);
    return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
      const auto trial = [&] {
        try {
          attempt(sign_ * size);
        } catch (const Rejected&) {
          throw Unsound("no size mends it");
        }
        return Body();
      };
      const Outcome outcome = Isolated(trial, most_cpu);
      has_hung_ |= outcome.has_hung;
      return outcome.body.has_value();
    });
  }

  double Bisected(double bad) {
    const int trials = std::clamp(kFacesInSearch / weight_, kFewestTrials, kMostTrials);
    double good = 0;
    for (int trial = 0; trial < trials && !has_hung_; ++trial) {
      // Until some size works, each trial is smaller by a greater factor.
      const double next = Rounded(good > 0 ? (good + bad) / 2 : bad / (2 << trial));
      if (next <= good || next >= bad || next < part::kLeastSizeMm) break;
      (Works(next) ? good : bad) = next;
    }
    return good;
  }

  Rejected Saying(double limit, const std::string& words) const {
    Rejected rejected(task_.path, Reason::kCannotBeMade,
                      fmt::format("is {}, {}", task_.size, words));
    rejected.violation.value = task_.size;
    if (limit > 0) rejected.violation.limit = {sign_ > 0 ? Bound::kMax : Bound::kMin, sign_ * limit};
    return rejected;
  }

  const SizedTask& task_;
  const std::vector<Attempt>& attempts_;
  double sign_;
  int weight_;
  bool has_hung_ = false;
};

}  // namespace

void RejectSize(const SizedTask& task, const std::vector<Attempt>& attempts) {
  throw SizeSearch(task, attempts).Run();
}

Made AtSizeOrReject(const SizedTask& task, const std::vector<Attempt>& attempts) {
  std::optional<Violation> at_any_size;
  for (size_t i = 0; i < attempts.size(); ++i) {
    try {
      Outcome outcome = Isolated([&] { return attempts[i](task.size); });
      if (outcome.body) return {*std::move(outcome.body), i};
    } catch (const Rejected& rejected) {
      at_any_size = rejected.violation;
    }
  }
  Rejected searched = SizeSearch(task, attempts).Run();
  throw at_any_size && !searched.violation.limit ? Rejected(*at_any_size) : searched;
}

}  // namespace mechc::worker
