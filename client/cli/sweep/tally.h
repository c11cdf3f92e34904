#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

// What a sweep has found: counts, the best few, the Pareto front and the baseline. No other point
// is kept. Each list holds a shape once. Of two that are equal, that of the earlier case stands.
class Tally {
 public:
  struct Rejected {
    int64_t count = 0;
    std::string example;
  };

  Tally(const Goal& goal, size_t best_count) : goal_(goal), best_count_(best_count) {}

  void Count(const Judged& point, int64_t case_number);
  void Count(const v1::Violation& violation);
  // A case has one place among the best, or they would be a search's last few steps.
  void Enter(const Judged& best_of_case, int64_t case_number);
  // Takes a case's best shell with no strap.
  void EnterBaseline(const Judged& shell, int64_t case_number);

  int64_t tried() const { return tried_; }
  int64_t passed() const { return passed_; }
  const std::map<std::string_view, int64_t>& outside() const { return outside_; }
  const std::map<std::string, Rejected>& rejected() const { return rejected_; }
  const std::optional<Judged>& nearest_miss() const { return nearest_miss_; }
  // The best shell with no strap, or the nearest to the limits if none passes. Null if no beam had
  // straps to leave out.
  const Judged* baseline() const { return baseline_ ? &baseline_->point : nullptr; }

  std::vector<Beam> Best() const;   // The winner first.
  std::vector<Beam> Front() const;  // The lightest first.

 private:
  struct Entry {
    Judged point;
    int64_t case_number;

    bool Outranks(const Entry& other) const;
  };

  void AddToFront(const Judged& point, int64_t case_number);

  const Goal& goal_;
  size_t best_count_;
  int64_t tried_ = 0;
  int64_t passed_ = 0;
  std::map<std::string_view, int64_t> outside_;  // By limit.
  std::map<std::string, Rejected> rejected_;     // By reason.
  std::optional<Judged> nearest_miss_;
  std::optional<Entry> baseline_;
  std::vector<Entry> best_;
  std::map<double, Entry> front_;  // By mass. Each is stiffer than the one before.
};

}  // namespace mechc::cli::sweep
