#include "core/rejection/rejection.h"

#include <array>

namespace mechc {

std::string_view Code(Reason reason) {
#define MECHC_REASON_CODE(name, code) code,
  static constexpr std::array kCodes{MECHC_REASONS(MECHC_REASON_CODE)};
  return kCodes.at(static_cast<size_t>(reason));
}

void Rejection::Add(Violation violation) {
  if (violations_.size() < kCapacity) {
    violations_.push_back(std::move(violation));
  } else {
    ++omitted_count_;
  }
}

}  // namespace mechc
