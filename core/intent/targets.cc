#include "core/intent/targets.h"

#include <fmt/format.h>

#include "core/intent/bounds.h"
#include "core/intent/faults.h"
#include "core/intent/name_index.h"
#include "core/rejection/names.h"

namespace mechc::part {
namespace {

std::vector<Pattern>* PatternsOf(Modifier& modifier) {
  if (auto* hole = std::get_if<Hole>(&modifier.action)) return &hole->patterns;
  auto* repeat = std::get_if<Repeat>(&modifier.action);
  return repeat != nullptr ? &repeat->patterns : nullptr;
}

// Where a pattern of a modifier goes: among whose patterns, and as a copy of which.
struct Seat {
  size_t owner;
  std::optional<size_t> pattern;
};

class Placer {
 public:
  Placer(const Intent& intent, std::vector<std::optional<Modifier>> modifiers, Rejection& rejection)
      : intent_(intent), modifiers_(std::move(modifiers)), rejection_(rejection) {
    size_t number = 0;
    for (const auto& [list, entries] :
         {std::pair{"features", &intent.features}, {"modifiers", &intent.modifiers}}) {
      for (size_t i = 0; i < entries->size(); ++i) {
        ids_.Add((*entries)[i].id, number++, Item(list, i) + ".id", rejection);
      }
    }
  }

  void PlaceIn(Plan& plan) {
    std::vector<std::vector<Modifier>*> homes;
    homes.reserve(modifiers_.size());
    for (size_t i = 0; i < modifiers_.size(); ++i) homes.push_back(HomeOf(i, plan));
    for (size_t i = 0; i < modifiers_.size(); ++i) {
      std::optional<Modifier>& modifier = modifiers_[i];
      if (homes[i] != nullptr && modifier) homes[i]->push_back(*std::move(modifier));
    }
  }

 private:
  // Null if it is at fault, or has been given to another modifier.
  std::vector<Modifier>* HomeOf(size_t index, Plan& plan) {
    const std::string& target = intent_.modifiers[index].target;
    if (Trimmed(target).empty()) return &plan.modifiers;
    const std::optional<size_t> found = ids_.Find(target);
    if (!found) {
      const Violation fault =
          BadTarget(index, Reason::kUnknownId, "which is not the id of a feature");
      rejection_.Add(rejection_.is_full() ? fault : ids_.WithNearest(fault, target));
    } else if (*found < plan.features.size()) {
      return &plan.features[*found].modifiers;
    } else {
      Attach(index, *found - plan.features.size());
    }
    return nullptr;
  }

  void Attach(size_t index, size_t target) {
    std::optional<Modifier>& modifier = modifiers_[index];
    std::optional<Modifier>& copied = modifiers_[target];
    if (!modifier || !copied) return;
    const auto* repeat = std::get_if<Repeat>(&modifier->action);
    const bool is_of_pattern = target < index && std::holds_alternative<Repeat>(copied->action);
    if (repeat == nullptr) {
      return rejection_.Add(
          BadTarget(index, Reason::kBadValue, "a modifier, but must be a feature or be left out"));
    }
    if (!is_of_pattern && !std::holds_alternative<Hole>(copied->action)) {
      return rejection_.Add(BadTarget(index, Reason::kBadValue,
                                      "but must be a feature, a hole or an earlier pattern"));
    }
    Seat seat{target, is_of_pattern ? std::optional<size_t>(0) : std::nullopt};
    if (seats_.contains(target)) seat = seats_[target];
    Pattern pattern = repeat->patterns.front();
    pattern.of = seat.pattern;
    std::vector<Pattern>& patterns = *PatternsOf(modifiers_[seat.owner].value());
    seats_[index] = {seat.owner, patterns.size()};
    patterns.push_back(std::move(pattern));
  }

  Violation BadTarget(size_t index, Reason reason, std::string_view what) const {
    return Fault(Item("modifiers", index) + ".target", reason,
                 fmt::format("is {}, {}", Quoted(intent_.modifiers[index].target), what));
  }

  const Intent& intent_;
  std::vector<std::optional<Modifier>> modifiers_;
  Rejection& rejection_;
  NameIndex ids_;
  std::map<size_t, Seat> seats_;
};

// Rejects the first pattern that takes the total past the limit.
class CopyCounter {
 public:
  explicit CopyCounter(Rejection& rejection) : rejection_(rejection) {}

  // Returns how many a body of this many copies holds after the modifiers.
  double Count(std::vector<Modifier>& modifiers, double bodies) {
    for (Modifier& modifier : modifiers) {
      const std::vector<Pattern>* patterns = PatternsOf(modifier);
      if (patterns == nullptr || patterns->empty()) continue;
      const bool is_of_body = std::holds_alternative<Repeat>(modifier.action);
      const double copies = Count(*patterns, is_of_body ? bodies : 1);
      if (is_of_body) bodies = copies;
    }
    return bodies;
  }

 private:
  double Count(const std::vector<Pattern>& patterns, double originals) {
    if (originals == 1) ++total_;
    double copies = originals;
    std::vector<double> held;
    for (const Pattern& pattern : patterns) {
      if (!rejection_.empty()) break;
      const double each = pattern.of ? held[*pattern.of] : originals;
      const double most = 1 + std::floor(std::max(0.0, kMostCopies - total_) / each);
      if (pattern.count.value > most) {
        rejection_.Add(PastLimit(
            {Scope::kIntent, pattern.step.path + ".params.count", "", pattern.count.value},
            Reason::kOutOfRange, {Bound::kMax, most},
            fmt::format("to keep all patterns within {} copies", kMostCopies)));
      }
      held.push_back(each * pattern.count.value);
      copies += held.back() - each;
      total_ += held.back() - each;
    }
    return copies;
  }

  Rejection& rejection_;
  double total_ = 0;
};

}  // namespace

void PlaceModifiers(const Intent& intent, std::vector<std::optional<Modifier>> modifiers,
                    Plan& plan, Rejection& rejection) {
  Placer(intent, std::move(modifiers), rejection).PlaceIn(plan);
  int turn = 0;
  for (Feature& feature : plan.features) {
    feature.step.turn = turn++;
    for (Modifier& modifier : feature.modifiers) modifier.step.turn = turn++;
  }
  for (Modifier& modifier : plan.modifiers) modifier.step.turn = turn++;

  CopyCounter counter(rejection);
  double copied_bodies = 0;
  for (Feature& feature : plan.features) {
    const double bodies = counter.Count(feature.modifiers, 1);
    if (bodies > 1) copied_bodies += bodies;
  }
  counter.Count(plan.modifiers, std::max(1.0, copied_bodies));
}

}  // namespace mechc::part
