#include "core/section/sizes.h"

#include <fmt/format.h>

namespace mechc {
namespace {

std::string Purpose(Smallest::Need need, const Values& values) {
  if (need == Smallest::kStrap) return fmt::format("to hold a {} mm strap", values[kStrapWidth]);
  if (need == Smallest::kBore) return fmt::format("to leave a {} mm bore", kSmallestBoreMm);
  return fmt::format("for each limb to stand out by its thickness of {:g} mm",
                     Strip(values).thickness);
}

}  // namespace

void ResolveSizes(Specification& spec, Rejection& rejection) {
  Values& values = spec.values;
  for (size_t position = 0; position < spec.profile->parameters.size(); ++position) {
    const Parameter& parameter = spec.profile->parameters[position];
    if (parameter.kind != Parameter::kSize) continue;
    const Smallest smallest = parameter.smallest(values);
    if (!spec.is_given[position]) {
      const auto own_rule = parameter.default_rule.apply;
      values[position] = own_rule != nullptr ? own_rule(values) : smallest.value;
    } else if (values[position] < smallest.value - kToleranceMm) {
      rejection.Add(PastLimit(spec.QuantityAt(position), Reason::kSizeTooSmall,
                              {Bound::kMin, smallest.value}, Purpose(smallest.need, values)));
      values[position] = smallest.value;
    }
  }
}

}  // namespace mechc
