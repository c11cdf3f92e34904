#include "core/frame/faults.h"

#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc::frame {
namespace {

// Adding 0 turns -0 into 0.
double ToFourDecimals(double value) { return std::round(value * 1e4) / 1e4 + 0; }

}  // namespace

Violation Fault(const std::string& path, Reason reason, std::string_view what) {
  return Culprit{path, path}.Fault(reason, what);
}

std::string InWords(Xyz place) {
  return fmt::format("({}, {}, {})", ToFourDecimals(place.x), ToFourDecimals(place.y),
                     ToFourDecimals(place.z));
}

std::string WayInWords(Xyz direction) {
  constexpr double kAlongAxis = 0.9999;
  const Xyz unit = direction.Unit();
  for (const auto& [name, share] : {std::pair{'x', unit.x}, {'y', unit.y}, {'z', unit.z}}) {
    if (std::abs(share) > kAlongAxis) return {share > 0 ? '+' : '-', name};
  }
  return InWords(unit);
}

Culprit Culprit::OfNode(const Model& model, size_t node) {
  const std::string path = fmt::format("nodes[{}]", node);
  const Node& named = model.nodes[node];
  return {path, fmt::format("{} ({}, at {})", path, Quoted(named.id), InWords(named.place))};
}

Culprit Culprit::OfBeam(const Model& model, size_t beam) {
  const std::string path = fmt::format("members[{}]", beam);
  return {path, fmt::format("{} ({})", path, Quoted(model.beams[beam].id))};
}

Violation Culprit::Fault(Reason reason, std::string_view what) const {
  return {Scope::kFrame, path, reason, fmt::format("{} {}", words, what)};
}

Violation Culprit::Past(std::string_view subject, double value, std::string_view unit,
                        Reason reason, Limit limit, std::string_view purpose) const {
  // The value is shown as rounded away from the limit, so that the two never read the same.
  const double shown = Printable({limit.bound == Bound::kMin ? Bound::kMax : Bound::kMin, value});
  Violation violation = PastLimit(
      {.scope = Scope::kFrame, .name = path, .unit = unit, .value = shown, .subject = subject},
      reason, limit, purpose);
  violation.value = value;
  return violation;
}

}  // namespace mechc::frame
