#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/history/history.h"
#include "core/intent/bounds.h"
#include "core/intent/expression.h"
#include "core/intent/intent.h"
#include "core/rejection/limits.h"

// A kind, such as "box", is one row of a table. The row feeds validation, the JSON Schema and the
// docs. Its descriptions are all that a model sees of it, so each is a whole sentence.
namespace mechc::part {

struct Param {
  enum Type {
    kNumber,
    kFlag,
    kWord,
    kDirection,
    kPoint,
    kOffsets,
    kPlane,
    kTurns,
    kSketch,
    kSketches,
    kCorners,
    kEdges,
    kBody,
    kStepIds,
    kText,
    kFaces,
    kProfile,
    kCombined,
    kUv,
    kUvs,
    kCircle,
    kCircles,
    kSegments,
    kPoints,
    kHelix,
    kSizes,
    kNames,
  };

  std::string_view name;
  std::string_view description;
  Type type = kNumber;
  Measure measure = Measure::kLength;
  Range range{.min = kLeastSizeMm, .max = kFarthestMm};
  std::vector<std::string_view> words{};  // A selector of faces takes these as well as its own.
  bool is_required = true;
  Value fallback{};
  bool needs_steps = false;  // If true, the schema does not offer it to features and modifiers.

  Param OnlyInSteps() && {
    needs_steps = true;
    return std::move(*this);
  }

  // Returns this param as one that may be left out. It then has `value`, unless that is null.
  Param Or(Value value = {}) && {
    is_required = false;
    fallback = std::move(value);
    return std::move(*this);
  }
};

inline constexpr Range kCoordinates{.min = -kFarthestMm, .max = kFarthestMm};
inline constexpr Range kRadii{.min = 0, .max = kFarthestMm};

inline Param Size(std::string_view name, std::string_view description) {
  return {name, description};
}

inline Param Coordinate(std::string_view name, std::string_view description) {
  return {.name = name, .description = description, .range = kCoordinates};
}

// Returns a length that may be 0, as it is if it is left out.
inline Param Allowance(std::string_view name, std::string_view description) {
  return Param{.name = name, .description = description, .range = kRadii}.Or(0.0);
}

inline Param Angle(std::string_view name, std::string_view description, double min, double max) {
  return {name, description, Param::kNumber, Measure::kAngle, {min, max}};
}

inline Param Count(std::string_view name, std::string_view description, const Range& range) {
  return {name, description, Param::kNumber, Measure::kNone, range};
}

inline Param Flag(std::string_view name, std::string_view description, bool fallback) {
  return Param{name, description, Param::kFlag}.Or(fallback);
}

inline Param Word(std::string_view name, std::string_view description,
                  std::vector<std::string_view> words) {
  return {
      .name = name, .description = description, .type = Param::kWord, .words = std::move(words)};
}

// Params::Radius reads these two.
inline std::vector<Param> RadiusParams() {
  return {Size("radius", "This is its radius, in mm. Give this or diameter.").Or(),
          Size("diameter", "This is its diameter, in mm. Give this or radius.").Or()};
}

struct Kind {
  std::string_view name;
  std::string_view description;
  std::vector<Param> params;
  std::vector<std::string_view> one_of{};  // Exactly one of these params must be given.
};

// A kind, with the function that reads its params into the history.
template <typename Reader>
struct KindWith : Kind {
  Reader* read;
};

template <typename Item>
std::vector<Item> Joined(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Returns the table with `shared` after the params of each kind, but for those that it has already.
template <typename Row>
std::vector<Row> Sharing(const std::vector<Param>& shared, std::vector<Row> kinds) {
  for (Kind& kind : kinds) {
    for (const Param& param : shared) {
      if (std::ranges::count(kind.params, param.name, &Param::name) == 0)
        kind.params.push_back(param);
    }
  }
  return kinds;
}

}  // namespace mechc::part
