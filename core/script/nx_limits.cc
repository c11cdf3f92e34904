#include "core/script/nx_limits.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc {
namespace {

using part::Sketch;

bool AreParallelArcs(const Edge& a, const Edge& b) {
  return std::abs(a.sweep - b.sweep) < kToleranceMm &&
         (!a.IsArc() || Length(Unit(a.to - a.from) - Unit(b.to - b.from)) < kToleranceMm);
}

// Only then is there one ruled surface between them, whichever kernel makes it.
bool CurvesPairOff(const Sketch& a, const Sketch& b) {
  const Loop& first = a.loops.front();
  const Loop& second = b.loops.front();
  if (std::ranges::none_of(first, &Edge::IsArc) && std::ranges::none_of(second, &Edge::IsArc)) {
    return first.size() == second.size();
  }
  const bool is_symmetric = std::holds_alternative<part::Rectangle>(a.figure) ||
                            std::holds_alternative<part::Circle>(a.figure) ||
                            std::holds_alternative<part::Slot>(a.figure);
  return is_symmetric && a.figure.index() == b.figure.index() &&
         std::ranges::equal(first, second, AreParallelArcs);
}

class Checker {
 public:
  Checker(const part::Plan& plan, Rejection& rejection) : plan_(plan), rejection_(rejection) {}

  bool Check() {
    for (const part::Feature& feature : plan_.features) {
      if (const auto* loft = std::get_if<part::Loft>(&feature.solid)) Check(feature.step, *loft);
      Check(feature.modifiers);
    }
    Check(plan_.modifiers);
    return is_sound_;
  }

 private:
  void Check(const part::Step& step, const part::Loft& loft) {
    if (!loft.is_ruled && loft.sketches.size() > 2) {
      return Refuse(step, "a smooth loft through more than two sections");
    }
    for (size_t i = 1; i < loft.sketches.size(); ++i) {
      const Sketch& from = plan_.sketches[loft.sketches[i - 1]];
      const Sketch& to = plan_.sketches[loft.sketches[i]];
      if (from.normal == to.normal && CurvesPairOff(from, to)) continue;
      return Refuse(step, fmt::format("a loft from {} to {}, whose {}", Quoted(from.step.id),
                                      Quoted(to.step.id),
                                      from.normal == to.normal ? "sides do not pair off"
                                                               : "planes are not parallel"));
    }
  }

  void Check(const std::vector<part::Modifier>& modifiers) {
    for (const part::Modifier& modifier : modifiers) {
      if (const auto* hole = std::get_if<part::Hole>(&modifier.action)) Check(hole->patterns);
      if (const auto* repeat = std::get_if<part::Repeat>(&modifier.action)) Check(repeat->patterns);
    }
  }

  void Check(const std::vector<part::Pattern>& patterns) {
    for (const part::Pattern& pattern : patterns) {
      const double span = (pattern.count.value - 1) * std::abs(pattern.pitch.value);
      if (pattern.count.value < 2) Refuse(pattern.step, "a pattern that makes no copy");
      if (pattern.is_circular && span >= 360) {
        Refuse(pattern.step, "a pattern that goes round more than once");
      }
    }
  }

  void Refuse(const part::Step& step, std::string_view what) {
    is_sound_ = false;
    const std::string id = step.id.empty() ? "" : fmt::format(" ({})", Quoted(step.id));
    rejection_.Add({Scope::kIntent, step.path, Reason::kUnsupportedFormat,
                    fmt::format("{}{} is {}; the NX journal cannot express that, but the other "
                                "formats can",
                                step.path, id, what)});
  }

  const part::Plan& plan_;
  Rejection& rejection_;
  bool is_sound_ = true;
};

}  // namespace

bool CheckNxCanExpress(const part::Plan& plan, Rejection& rejection) {
  return Checker(plan, rejection).Check();
}

}  // namespace mechc
