#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/point.h"

// A rejection tells a caller why a request cannot be built. Each of its violations names the
// parameter at fault, a stable reason and, where there is one, the limit.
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
  // The reasons below are used only in warnings.
  kSeveralSolids,
  kSealedCavity,
  kHoleFilled,
  kBodiesOverlap,
};

// Returns the stable code that callers see, such as "OUT_OF_RANGE".
std::string_view Code(Reason reason);

// The scope says which part of a request holds the parameter at fault.
enum class Scope { kRequest, kSection, kParams, kCustom, kIntent };

enum class Bound { kMin, kMax };

struct Limit {
  Bound bound;
  double value;
};

struct Violation {
  Scope scope;
  std::string parameter;
  Reason reason;
  std::string message;
  std::optional<double> value{};
  std::optional<Limit> limit{};
  std::string_view unit{};
  std::vector<std::string> allowed{};  // These are the valid names, nearest first.
  std::optional<Point> place{};        // This is where the fault lies in a custom section.
};

// Functions that can reject take a Rejection and add to it, so that the faults of several checks
// reach the caller at once.
class Rejection {
 public:
  // Further violations are only counted, so that a huge bad request does not get a huge answer.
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
