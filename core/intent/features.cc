#include "core/intent/features.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

struct Modifier {
  std::optional<Step> step;        // This is unset if its kind is not known.
  std::optional<size_t> body{};    // It runs on this body, unless it copies another modifier.
  std::optional<size_t> copied{};  // It is a pattern of this modifier.
};

template <typename Type>
bool Is(const Modifier& modifier) {
  return modifier.step && std::holds_alternative<Type>(modifier.step->operation);
}

class Lowering {
 public:
  Lowering(const Intent& intent, Draft& draft) : intent_(intent), draft_(draft) {}

  void Run() {
    Read();
    for (size_t i = 0; i < modifiers_.size(); ++i) FindTarget(i);
    if (!draft_.rejection.empty()) return;

    History& history = draft_.history;
    std::vector<Step> combines;
    for (Step& feature : features_) {
      const Boolean boolean =
          std::exchange(std::get<Solid>(feature.operation).boolean, Boolean::kAdd);
      combines.push_back(
          {.path = feature.path, .id = feature.id, .operation = Combine{feature.body, boolean}});
      history.bodies.push_back(feature.id);
      history.steps.push_back(feature);
      AddModifiersOf(feature.body);
    }
    history.steps = Joined(std::move(history.steps), combines);
    AddModifiersOf(kMainBody);
    history.results = {kMainBody};
    history.steps_path = "features";
  }

 private:
  static size_t BodyOfFeature(size_t index) { return kMainBody + 1 + index; }

  void Read() {
    for (const Entry& entry : intent_.features) {
      const size_t index = features_.size();
      const Step blank{Item("features", index), entry.id, BodyOfFeature(index)};
      features_.push_back(ReadStep(entry, blank, FeatureKinds(), draft_).value_or(blank));
      if (index == 0) RequireAdd(features_.front(), "feature", draft_.rejection);
    }
    for (const Entry& entry : intent_.modifiers) {
      const Step blank{Item("modifiers", modifiers_.size()), entry.id};
      modifiers_.push_back({ReadStep(entry, blank, ModifierKinds(), draft_)});
    }
    for (size_t i = 0; i < features_.size(); ++i)
      ids_.Add(intent_.features[i].id, i, Item("features", i) + ".id", draft_.rejection);
    for (size_t i = 0; i < modifiers_.size(); ++i) NameModifier(i);
  }

  // The planners let a modifier have a feature's id. It then goes by its path, so that the faces
  // of the two can be told apart.
  void NameModifier(size_t index) {
    const std::string& id = intent_.modifiers[index].id;
    const std::string path = Item("modifiers", index);
    const size_t feature =
        std::ranges::find(intent_.features, id, &Entry::id) - intent_.features.begin();
    if (id.empty() || feature == features_.size() || !namesakes_.emplace(feature, index).second)
      return ids_.Add(id, features_.size() + index, path + ".id", draft_.rejection);
    if (std::optional<Step>& step = modifiers_[index].step) step->id.clear();
    draft_.warnings.push_back(
        Fault(path + ".id", Reason::kAmbiguous,
              fmt::format("is {}, which names {}, so the report calls this modifier {}", Quoted(id),
                          Item("features", feature), path)));
  }

  bool CanCopy(size_t pattern, size_t other) const {
    return Is<Repeat>(modifiers_[pattern]) &&
           (Is<Hole>(modifiers_[other]) || (other < pattern && Is<Repeat>(modifiers_[other])));
  }

  void FindTarget(size_t index) {
    Modifier& modifier = modifiers_[index];
    const std::string& target = intent_.modifiers[index].target;
    const auto fault = [&](Reason reason, std::string_view what) {
      return Fault(Item("modifiers", index) + ".target", reason,
                   fmt::format("is {}, {}", Quoted(target), what));
    };
    Rejection& rejection = draft_.rejection;
    const std::optional<size_t> found = ids_.Find(target);
    if (Trimmed(target).empty()) {
      modifier.body = kMainBody;
    } else if (!found) {
      ids_.RejectUnknown(fault(Reason::kUnknownId, "which is not the id of a feature"), target,
                         rejection);
    } else if (*found < features_.size()) {
      modifier.body = BodyOfFeature(*found);
      const auto namesake = namesakes_.find(*found);
      if (namesake != namesakes_.end() && CanCopy(index, namesake->second)) {
        rejection.Add(fault(
            Reason::kAmbiguous,
            fmt::format("the id of both {} and {}, and a pattern could copy either; rename one",
                        Item("features", *found), Item("modifiers", namesake->second))));
      }
    } else if (const size_t other = *found - features_.size();
               modifier.step && modifiers_[other].step) {
      if (!Is<Repeat>(modifier)) {
        rejection.Add(fault(Reason::kBadValue, "a modifier, but must be a feature or be left out"));
      } else if (CanCopy(index, other)) {
        modifier.copied = other;
      } else {
        rejection.Add(
            fault(Reason::kBadValue, "but must be a feature, a hole or an earlier pattern"));
      }
    }
  }

  // Returns the modifier that a chain of patterns leads back to.
  size_t RootOf(size_t index) const {
    while (const std::optional<size_t> copied = modifiers_[index].copied) index = *copied;
    return index;
  }

  void AddModifiersOf(size_t body) {
    std::vector<Step>& steps = draft_.history.steps;
    std::map<size_t, size_t> places;
    const auto add = [&](size_t index) {
      places[index] = steps.size();
      steps.push_back(modifiers_[index].step.value());
      steps.back().body = body;
      if (const std::optional<size_t> copied = modifiers_[index].copied)
        std::get<Repeat>(steps.back().operation).of = {places.at(*copied)};
    };
    for (size_t root = 0; root < modifiers_.size(); ++root) {
      if (modifiers_[root].body != body) continue;
      add(root);
      for (size_t i = 0; i < modifiers_.size(); ++i) {
        if (i != root && RootOf(i) == root) add(i);
      }
    }
  }

  const Intent& intent_;
  Draft& draft_;
  std::vector<Step> features_;
  std::vector<Modifier> modifiers_;
  NameIndex ids_;
  std::map<size_t, size_t> namesakes_;  // For a feature, this is the modifier that has its id.
};

}  // namespace

void LowerFeatures(const Intent& intent, Draft& draft) { Lowering(intent, draft).Run(); }

}  // namespace mechc::part
