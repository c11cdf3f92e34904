// Keeps what a sweep has found: the counts, the best few beams, the Pareto front and the baseline.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

// No other point is kept. Each list holds a shape only once, and of two equal beams it keeps the
// one from the earlier case.
class Tally {
 public:
  struct Rejected {
    int64_t count = 0;
    std::string example;
  };

  Tally(const Goal& goal, size_t best_count) : goal_(goal), best_count_(best_count) {}

  void Count(const JudgedBeam& point, int64_t case_number);
  void Count(const v1::Violation& violation);
  // Offers a case's best point to the list of the best. Each case offers only one, or the list
  // would fill with the last few steps of one search.
  void Enter(const JudgedBeam& best_of_case, int64_t case_number);
  // Takes a case's best shell with no strap.
  void EnterBaseline(const JudgedBeam& shell, int64_t case_number);

  int64_t tried() const { return tried_; }
  int64_t passed() const { return passed_; }
  const std::map<std::string_view, int64_t>& outside() const { return outside_; }
  const std::map<std::string, Rejected>& rejected() const { return rejected_; }
  const std::optional<JudgedBeam>& nearest_miss() const { return nearest_miss_; }
  // Returns the best shell with no strap, or the nearest to the limits if none passes. It is null
  // if no beam had straps to leave out.
  const JudgedBeam* baseline() const { return baseline_ ? &baseline_->point : nullptr; }

  std::vector<Beam> Best() const;   // The winner is first.
  std::vector<Beam> Front() const;  // The lightest is first.

 private:
  struct Entry {
    JudgedBeam point;
    int64_t case_number;

    bool Outranks(const Entry& other, const Goal& goal) const;
  };

  void AddToFront(const JudgedBeam& point, int64_t case_number);

  const Goal& goal_;
  size_t best_count_;
  int64_t tried_ = 0;
  int64_t passed_ = 0;
  std::map<std::string_view, int64_t> outside_;  // The key is the limit's name.
  std::map<std::string, Rejected> rejected_;     // The key is the reason.
  std::optional<JudgedBeam> nearest_miss_;
  std::optional<Entry> baseline_;
  std::vector<Entry> best_;
  std::map<double, Entry> front_;  // The key is the mass. Heavier entries are stiffer.
};

}  // namespace mechc::cli::sweep
