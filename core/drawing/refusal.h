#pragma once

#include <stdexcept>

#include "core/rejection/rejection.h"

// Reading a drawing stops at its first fault, which is thrown as a Refusal.
namespace mechc::drawing {

struct Refusal : std::runtime_error {
  explicit Refusal(Violation fault)
      : std::runtime_error(fault.message), violation(std::move(fault)) {}

  Violation violation;
};

// `what` completes the sentence "drawing ...".
[[noreturn]] void Refuse(Reason reason, std::string_view what, std::optional<Point> place = {});

// Returns text such as ` on layer "PART"`, or nothing for what is on no layer.
std::string OnLayer(std::string_view layer);

// Refuses a drawing that has over `most` of these `things`.
void RequireAtMost(size_t most, size_t count, std::string_view things);

}  // namespace mechc::drawing
