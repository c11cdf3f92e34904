#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/point.h"

namespace mechc {

enum class Reason {
  kMalformedRequest,
  kMissing,
  kUnknownProfile,
  kWrongFamily,
  kUnknownStrap,
  kUnknownMaterial,
  kUnknownParameter,
  kUnsupportedFormat,
  kConflict,
  kNotFinite,
  kNotWhole,
  kOutOfRange,
  kSizeTooSmall,
  kRadiusDoesNotFit,
  kWallTooThin,
  kKernelFailed,
  kKernelOutOfMemory,
  kUnknownKind,
  kUnknownId,
  kUnknownName,
  kBadValue,
  kBadExpression,
  kDivisionByZero,
  kUnusedParameter,
  kCrossesItself,
  kTouchesNothing,
  kAmbiguous,
  kEmptySolid,
  kInvalidSolid,
  kCannotBeMade,
  kExtrasNotRun,
  kNoArea,
  kEmptySection,
  kSeveralBodies,
  kChannelOutside,
  kTooIntricate,
  // Only ever warnings.
  kSeveralSolids,
  kSealedCavity,
  kHoleFilled,
  kBodiesOverlap,
};

// The stable code that callers see, such as "OUT_OF_RANGE".
std::string_view Code(Reason reason);

// Which part of a request holds a name.
enum class Scope { kRequest, kSection, kParams, kCustom, kIntent };

enum class Bound { kMin, kMax };

struct Limit {
  Bound bound;
  double value;
};

// One fault in a request.
struct Violation {
  Scope scope;
  std::string parameter;
  Reason reason;
  std::string message;
  std::optional<double> value{};
  std::optional<Limit> limit{};
  std::string_view unit{};
  std::vector<std::string> allowed{};  // Nearest first.
  std::optional<Point> place{};        // In a custom section.
};

// The faults found in a request. Functions that can reject take one of these and add to it, so that
// the faults of several checks reach the caller at once.
class Rejection {
 public:
  // More are only counted, so that a huge bad request does not get a huge answer.
  static constexpr size_t kCapacity = 24;

  void Add(Violation violation);
  void CountOmitted(size_t count) { omitted_count_ += count; }

  bool empty() const { return violations_.empty(); }
  bool is_full() const { return violations_.size() == kCapacity; }
  size_t count() const { return violations_.size() + omitted_count_; }
  const std::vector<Violation>& violations() const { return violations_; }
  size_t omitted_count() const { return omitted_count_; }

 private:
  std::vector<Violation> violations_;
  size_t omitted_count_ = 0;
};

}  // namespace mechc
