#include "core/rejection/rejection.h"

#include <stdexcept>

namespace mechc {

std::string_view Code(Reason reason) {
  switch (reason) {
    case Reason::kMalformedRequest:
      return "MALFORMED_REQUEST";
    case Reason::kMissing:
      return "MISSING";
    case Reason::kUnknownProfile:
      return "UNKNOWN_PROFILE";
    case Reason::kWrongFamily:
      return "WRONG_FAMILY";
    case Reason::kUnknownStrap:
      return "UNKNOWN_STRAP";
    case Reason::kUnknownMaterial:
      return "UNKNOWN_MATERIAL";
    case Reason::kUnknownParameter:
      return "UNKNOWN_PARAMETER";
    case Reason::kUnsupportedFormat:
      return "UNSUPPORTED_FORMAT";
    case Reason::kConflict:
      return "CONFLICT";
    case Reason::kNotFinite:
      return "NOT_FINITE";
    case Reason::kNotWhole:
      return "NOT_WHOLE";
    case Reason::kOutOfRange:
      return "OUT_OF_RANGE";
    case Reason::kSizeTooSmall:
      return "SIZE_TOO_SMALL";
    case Reason::kRadiusDoesNotFit:
      return "RADIUS_DOES_NOT_FIT";
    case Reason::kWallTooThin:
      return "WALL_TOO_THIN";
    case Reason::kKernelFailed:
      return "KERNEL_FAILED";
    case Reason::kKernelOutOfMemory:
      return "KERNEL_OUT_OF_MEMORY";
    case Reason::kUnknownKind:
      return "UNKNOWN_KIND";
    case Reason::kUnknownId:
      return "UNKNOWN_ID";
    case Reason::kUnknownName:
      return "UNKNOWN_NAME";
    case Reason::kBadValue:
      return "BAD_VALUE";
    case Reason::kBadExpression:
      return "BAD_EXPRESSION";
    case Reason::kDivisionByZero:
      return "DIVISION_BY_ZERO";
    case Reason::kUnusedParameter:
      return "UNUSED_PARAMETER";
    case Reason::kCrossesItself:
      return "CROSSES_ITSELF";
    case Reason::kTouchesNothing:
      return "TOUCHES_NOTHING";
    case Reason::kAmbiguous:
      return "AMBIGUOUS";
    case Reason::kEmptySolid:
      return "EMPTY_SOLID";
    case Reason::kInvalidSolid:
      return "INVALID_SOLID";
    case Reason::kCannotBeMade:
      return "CANNOT_BE_MADE";
    case Reason::kExtrasNotRun:
      return "EXTRAS_NOT_RUN";
    case Reason::kNoArea:
      return "NO_AREA";
    case Reason::kEmptySection:
      return "EMPTY_SECTION";
    case Reason::kSeveralBodies:
      return "SEVERAL_BODIES";
    case Reason::kChannelOutside:
      return "CHANNEL_OUTSIDE";
    case Reason::kTooIntricate:
      return "TOO_INTRICATE";
    case Reason::kSeveralSolids:
      return "SEVERAL_SOLIDS";
    case Reason::kSealedCavity:
      return "SEALED_CAVITY";
    case Reason::kHoleFilled:
      return "HOLE_FILLED";
    case Reason::kBodiesOverlap:
      return "BODIES_OVERLAP";
  }
  throw std::logic_error("not a Reason");
}

void Rejection::Add(Violation violation) {
  if (violations_.size() < kCapacity) {
    violations_.push_back(std::move(violation));
  } else {
    ++omitted_count_;
  }
}

}  // namespace mechc
