#include "client/cli/sweep/tally.h"

#include <algorithm>

namespace mechc::cli::sweep {
namespace {

// Two ways to build one section give figures that differ only by their rounding.
constexpr double kRoundingTolerance = 1e-9;
// Two profiles' searches for one shape may end a step or two apart. Their figures then differ by
// less than this share.
constexpr double kSearchTolerance = 0.005;

}  // namespace

bool Tally::Entry::Outranks(const Entry& other, const Goal& goal) const {
  if (!goal.AreTwins(point.beam, other.point.beam, kRoundingTolerance)) {
    if (point.verdict.Beats(other.point.verdict)) return true;
    if (other.point.verdict.Beats(point.verdict)) return false;
  } else if (point.verdict.Passes() != other.point.verdict.Passes()) {
    return point.verdict.Passes();
  }
  return case_number < other.case_number;
}

void Tally::Count(const JudgedBeam& point, int64_t case_number) {
  ++tried_;
  if (point.verdict.Passes()) {
    ++passed_;
    AddToFront(point, case_number);
  } else {
    ++outside_[point.verdict.FirstLimitMissed()];
    if (!nearest_miss_ || point.verdict.Beats(nearest_miss_->verdict)) nearest_miss_ = point;
  }
}

void Tally::Count(const v1::Violation& violation) {
  ++tried_;
  Rejected& rejected = rejected_[violation.reason()];
  if (rejected.count++ == 0) rejected.example = violation.message();
}

void Tally::Enter(const JudgedBeam& best_of_case, int64_t case_number) {
  if (!best_of_case.verdict.Passes()) return;
  const Entry entry{best_of_case, case_number};
  if (best_.size() == best_count_ && best_.back().Outranks(entry, goal_)) return;
  const Beam& beam = best_of_case.beam;
  const auto is_twin = [&](const Entry& listed) {
    const Beam& other = listed.point.beam;
    const bool is_other_search = goal_.fit && other.design.profile != beam.design.profile &&
                                 other.design.shape == nullptr && beam.design.shape == nullptr;
    return goal_.AreTwins(other, beam, is_other_search ? kSearchTolerance : kRoundingTolerance);
  };
  const auto best_twin = std::ranges::find_if(best_, is_twin);
  if (best_twin != best_.end() && best_twin->Outranks(entry, goal_)) return;
  std::erase_if(best_, is_twin);
  best_.insert(std::ranges::find_if(
                   best_, [&](const Entry& listed) { return entry.Outranks(listed, goal_); }),
               entry);
  if (best_.size() > best_count_) best_.pop_back();
}

void Tally::EnterBaseline(const JudgedBeam& shell, int64_t case_number) {
  Entry entry{shell, case_number};
  if (!baseline_ || entry.Outranks(*baseline_, goal_)) baseline_ = std::move(entry);
}

void Tally::AddToFront(const JudgedBeam& point, int64_t case_number) {
  const double mass = point.beam.mass_g_m;
  const double stiffness = goal_.StiffnessOf(point.beam);
  for (auto twin = front_.lower_bound(mass * (1 - kRoundingTolerance));
       twin != front_.end() && twin->first <= mass * (1 + kRoundingTolerance); ++twin) {
    if (!goal_.AreTwins(twin->second.point.beam, point.beam, kRoundingTolerance)) continue;
    if (twin->second.case_number <= case_number) return;
    front_.erase(twin);
    break;
  }
  auto heavier = front_.upper_bound(mass);
  if (heavier != front_.begin()) {
    const auto& [rival_mass, rival] = *std::prev(heavier);
    if (std::tuple(goal_.StiffnessOf(rival.point.beam), -rival_mass, -rival.case_number) >=
        std::tuple(stiffness, -mass, -case_number)) {
      return;
    }
  }
  while (heavier != front_.end() && goal_.StiffnessOf(heavier->second.point.beam) <= stiffness) {
    heavier = front_.erase(heavier);
  }
  front_.insert_or_assign(mass, Entry{point, case_number});
}

std::vector<Beam> Tally::Best() const {
  std::vector<Beam> beams;
  beams.reserve(best_.size());
  for (const Entry& entry : best_) beams.push_back(entry.point.beam);
  return beams;
}

std::vector<Beam> Tally::Front() const {
  std::vector<Beam> beams;
  beams.reserve(front_.size());
  for (const auto& [mass, entry] : front_) beams.push_back(entry.point.beam);
  return beams;
}

}  // namespace mechc::cli::sweep
