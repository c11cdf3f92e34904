#pragma once

#include <functional>
#include <optional>
#include <stdexcept>

#include "core/geometry/point.h"

// Long work on a caller's shape can end early in two ways: it is cancelled, or it is too large.
namespace mechc {

// Long work calls its checkpoint often. The checkpoint throws if the result is no longer wanted.
using Checkpoint = std::function<void()>;

inline void NeverStop() {}

// This is thrown for a valid shape whose detail is too much, or too fine, for the work asked for.
// what() completes the sentence "the section ...".
struct TooIntricate : std::runtime_error {
  explicit TooIntricate(const std::string& what, std::optional<Point> where = {})
      : std::runtime_error(what), place(where) {}

  std::optional<Point> place;
};

}  // namespace mechc
