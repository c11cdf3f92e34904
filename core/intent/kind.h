#pragma once

#include <string_view>
#include <vector>

#include "core/intent/bounds.h"
#include "core/intent/expression.h"
#include "core/intent/intent.h"
#include "core/rejection/limits.h"

// The rows of the tables that feed validation, the JSON Schema and the docs.
namespace mechc::part {

struct Param {
  enum Type { kNumber, kFlag, kWord, kDirection, kSketch, kSketches, kPoints, kEdges };

  std::string_view name;
  std::string_view description;
  Type type = kNumber;
  Measure measure = Measure::kLength;
  Range range{.min = kLeastSizeMm, .max = kFarthestMm};
  std::vector<std::string_view> words{};  // For a direction, those besides.
  bool is_required = true;
  Value fallback{};

  // The same, but that it may be left out, and then is `value` unless that is null.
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

inline Param Angle(std::string_view name, std::string_view description, double min, double max) {
  return {name, description, Param::kNumber, Measure::kAngle, {min, max}};
}

inline Param Count(std::string_view name, std::string_view description, const Range& range) {
  return {name, description, Param::kNumber, Measure::kNone, range};
}

inline Param Word(std::string_view name, std::string_view description,
                  std::vector<std::string_view> words) {
  return {
      .name = name, .description = description, .type = Param::kWord, .words = std::move(words)};
}

struct Kind {
  std::string_view name;
  std::string_view description;
  std::vector<Param> params;
  std::vector<std::string_view> one_of{};  // Exactly one of these must be given.
};

// With the function that makes its part of the plan.
template <typename Reader>
struct KindWith : Kind {
  Reader* read;
};

// The table, with `shared` after the params of each kind.
template <typename Row>
std::vector<Row> Sharing(const std::vector<Param>& shared, std::vector<Row> kinds) {
  for (Kind& kind : kinds) kind.params.insert(kind.params.end(), shared.begin(), shared.end());
  return kinds;
}

}  // namespace mechc::part
