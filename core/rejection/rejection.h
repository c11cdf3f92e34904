#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/point.h"

// A rejection tells a caller why a request cannot be built. Each of its violations names the
// parameter at fault, a stable reason and, where there is one, the limit.
namespace mechc {

// Each row has a reason, and the stable code that callers see for it.
#define MECHC_REASONS(X)                               \
  X(kMalformedRequest, "MALFORMED_REQUEST")            \
  X(kMissing, "MISSING")                               \
  X(kUnknownProfile, "UNKNOWN_PROFILE")                \
  X(kWrongFamily, "WRONG_FAMILY")                      \
  X(kUnknownStrap, "UNKNOWN_STRAP")                    \
  X(kUnknownMaterial, "UNKNOWN_MATERIAL")              \
  X(kUnknownParameter, "UNKNOWN_PARAMETER")            \
  X(kUnsupportedFormat, "UNSUPPORTED_FORMAT")          \
  X(kConflict, "CONFLICT")                             \
  X(kNotFinite, "NOT_FINITE")                          \
  X(kNotWhole, "NOT_WHOLE")                            \
  X(kOutOfRange, "OUT_OF_RANGE")                       \
  X(kSizeTooSmall, "SIZE_TOO_SMALL")                   \
  X(kRadiusDoesNotFit, "RADIUS_DOES_NOT_FIT")          \
  X(kWallTooThin, "WALL_TOO_THIN")                     \
  X(kKernelFailed, "KERNEL_FAILED")                    \
  X(kKernelOutOfMemory, "KERNEL_OUT_OF_MEMORY")        \
  X(kUnknownKind, "UNKNOWN_KIND")                      \
  X(kUnknownId, "UNKNOWN_ID")                          \
  X(kUnknownName, "UNKNOWN_NAME")                      \
  X(kBadValue, "BAD_VALUE")                            \
  X(kBadExpression, "BAD_EXPRESSION")                  \
  X(kDivisionByZero, "DIVISION_BY_ZERO")               \
  X(kUnusedParameter, "UNUSED_PARAMETER")              \
  X(kCrossesItself, "CROSSES_ITSELF")                  \
  X(kTouchesNothing, "TOUCHES_NOTHING")                \
  X(kAmbiguous, "AMBIGUOUS")                           \
  X(kEmptySolid, "EMPTY_SOLID")                        \
  X(kInvalidSolid, "INVALID_SOLID")                    \
  X(kCannotBeMade, "CANNOT_BE_MADE")                   \
  X(kExtrasNotRun, "EXTRAS_NOT_RUN")                   \
  X(kExpectationNotMet, "EXPECTATION_NOT_MET")         \
  X(kNotStep, "NOT_STEP")                              \
  X(kFileCutShort, "FILE_CUT_SHORT")                   \
  X(kBadFile, "BAD_FILE")                              \
  X(kNoSolid, "NO_SOLID")                              \
  X(kNoArea, "NO_AREA")                                \
  X(kOpenOutline, "OPEN_OUTLINE")                      \
  X(kEmptySection, "EMPTY_SECTION")                    \
  X(kSeveralBodies, "SEVERAL_BODIES")                  \
  X(kChannelOutside, "CHANNEL_OUTSIDE")                \
  X(kTooIntricate, "TOO_INTRICATE")                    \
  X(kNotConnected, "NOT_CONNECTED")                    \
  X(kMechanism, "MECHANISM")                           \
  X(kSupportLifts, "SUPPORT_LIFTS")                    \
  X(kBuckles, "BUCKLES")                               \
  X(kAngleTooSharp, "ANGLE_TOO_SHARP")                 \
  X(kMembersCross, "MEMBERS_CROSS")                    \
  X(kLargerThanBed, "LARGER_THAN_BED")                 \
  /* The reasons below are used only in warnings. */   \
  X(kSeveralSolids, "SEVERAL_SOLIDS")                  \
  X(kSealedCavity, "SEALED_CAVITY")                    \
  X(kExpectationNotChecked, "EXPECTATION_NOT_CHECKED") \
  X(kSurfacesLeftOut, "SURFACES_LEFT_OUT")             \
  X(kEntitiesLeftOut, "ENTITIES_LEFT_OUT")             \
  X(kLargeDeflection, "LARGE_DEFLECTION")              \
  X(kNoFoot, "NO_FOOT")                                \
  X(kNoPieces, "NO_PIECES")                            \
  X(kNoWeight, "NO_WEIGHT")                            \
  X(kHoleFilled, "HOLE_FILLED")                        \
  X(kBodiesOverlap, "BODIES_OVERLAP")

#define MECHC_REASON_NAME(name, code) name,
enum class Reason { MECHC_REASONS(MECHC_REASON_NAME) };

std::string_view Code(Reason reason);

// The scope says which part of a request holds the parameter at fault.
enum class Scope { kRequest, kSection, kParams, kCustom, kIntent, kFrame };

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
