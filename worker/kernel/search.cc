#include "worker/kernel/search.h"

#include <algorithm>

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
  if (PartsOf(shape, TopAbs_SOLID).empty())
    return static_cast<int>(PartsOf(shape, TopAbs_EDGE).size() / 2);
  int weight = 0;
  for (const TopoDS_Face& face : FacesOf(shape)) {
    const bool is_plain = !IsFreeform(face) && HasOnlyLinesAndCircles(face);
    weight += is_plain ? 1 : kWeightOfCurved;
  }
  return weight;
}

// This is many times what a sound attempt takes, so only a hang reaches it. The kernel's time may
// grow with the square of the count of faces.
std::chrono::seconds MostCpuFor(const Method& method, const SizedTask& task) {
  const size_t count =
      std::max(FacesOf(task.subject).size(), PartsOf(task.subject, TopAbs_EDGE).size() / 3);
  return method.most_cpu.value_or(std::chrono::seconds(3 + count * count / 1600));
}

// Rounds to three digits and four decimals, so that a message gives the very size that worked.
double Rounded(double size) {
  const double three_digits = std::stod(fmt::format("{:.3g}", size));
  return std::round(three_digits * 1e4) / 1e4;
}

class SizeSearch {
 public:
  SizeSearch(const SizedTask& task, const std::vector<Method>& methods)
      : task_(task),
        methods_(methods),
        sign_(std::copysign(1, task.size)),
        weight_(std::max(1, WeightOf(task.subject))) {}

  Rejected Run() {
    double bad = std::abs(task_.size);
    if (!IsAngle() && IsOfSolid())
      bad = std::min(bad, std::sqrt(TightBounds(task_.subject).SquareExtent()));
    if (const std::optional<GeometricLimit> limit = task_.limit ? task_.limit() : std::nullopt) {
      bad = std::floor(limit->size * 1e4 + 1e-2) / 1e4;
      if (bad >= part::kLeastSizeMm && AnyWorks(bad))
        return Saying(bad, fmt::format("but can be at most {} mm, since {}", bad, limit->cause));
    }
    const double good = Searched(bad);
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

  bool Works(const Method& method, double size) {
    const auto trial = [&] {
      try {
        method.attempt(sign_ * size);
      } catch (const Rejected&) {
        throw Unsound("no size mends it");
      }
      return Body();
    };
    const Outcome outcome = Isolated(trial, MostCpuFor(method, task_));
    has_hung_ |= outcome.has_hung;
    return outcome.body.has_value();
  }

  bool AnyWorks(double size) {
    return std::ranges::any_of(methods_, [&](const Method& method) { return Works(method, size); });
  }

  // A costlier method is searched only if no cheaper one works at any size.
  double Searched(double bad) {
    std::vector<Method> methods = methods_;
    std::ranges::stable_sort(methods, {}, &Method::cost);
    for (const Method& method : methods) {
      if (const double good = method.cost > 0 ? Bisected(method, bad) : 0; good > 0) return good;
    }
    return 0;
  }

  double Bisected(const Method& method, double bad) {
    const int trials = std::clamp(kFacesInSearch / weight_ / method.cost,
                                  method.cost > 1 ? 1 : kFewestTrials, kMostTrials);
    double good = 0;
    for (int trial = 0; trial < trials && !has_hung_; ++trial) {
      // Until some size works, each trial is smaller by a greater factor.
      const double next = Rounded(good > 0 ? (good + bad) / 2 : bad / (2 << trial));
      if (next <= good || next >= bad || next < part::kLeastSizeMm) break;
      (Works(method, next) ? good : bad) = next;
    }
    return good;
  }

  Rejected Saying(double limit, const std::string& words) const {
    Rejected rejected(task_.path, Reason::kCannotBeMade,
                      fmt::format("is {}, {}", task_.size, words));
    rejected.violation.value = task_.size;
    if (limit > 0)
      rejected.violation.limit = {sign_ > 0 ? Bound::kMax : Bound::kMin, sign_ * limit};
    return rejected;
  }

  const SizedTask& task_;
  const std::vector<Method>& methods_;
  double sign_;
  int weight_;
  bool has_hung_ = false;
};

}  // namespace

void RejectSize(const SizedTask& task, const std::vector<Method>& methods) {
  throw SizeSearch(task, methods).Run();
}

Made AtSizeOrReject(const SizedTask& task, const std::vector<Method>& methods) {
  std::optional<Violation> at_any_size;
  std::vector<Method> unhung;
  for (size_t i = 0; i < methods.size(); ++i) {
    // A lone method has nothing to give way to, so only the call's deadline stops it.
    const auto most_cpu =
        methods.size() > 1 ? MostCpuFor(methods[i], task) : std::chrono::seconds();
    unhung.push_back(methods[i]);
    try {
      Outcome outcome = Isolated([&] { return methods[i].attempt(task.size); }, most_cpu);
      if (outcome.body) return {*std::move(outcome.body), i};
      if (outcome.has_hung) unhung.pop_back();
    } catch (const Rejected& rejected) {
      at_any_size = rejected.violation;
    }
  }
  Rejected searched = SizeSearch(task, unhung).Run();
  throw at_any_size && !searched.violation.limit ? Rejected(*at_any_size) : searched;
}

}  // namespace mechc::worker
