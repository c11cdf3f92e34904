#include "core/intent/features.h"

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
    size_t number = 0;
    for (const auto& [list, entries] :
         {std::pair{"features", &intent_.features}, {"modifiers", &intent_.modifiers}}) {
      for (size_t i = 0; i < entries->size(); ++i)
        ids_.Add((*entries)[i].id, number++, Item(list, i) + ".id", draft_.rejection);
    }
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
    } else if (const size_t other = *found - features_.size();
               modifier.step && modifiers_[other].step) {
      if (!Is<Repeat>(modifier)) {
        rejection.Add(fault(Reason::kBadValue, "a modifier, but must be a feature or be left out"));
      } else if (Is<Hole>(modifiers_[other]) || (other < index && Is<Repeat>(modifiers_[other]))) {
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
};

}  // namespace

void LowerFeatures(const Intent& intent, Draft& draft) { Lowering(intent, draft).Run(); }

}  // namespace mechc::part
