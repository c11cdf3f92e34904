#pragma once

#include <exception>
#include <string_view>

#include <gp_Pnt.hxx>

#include "core/history/tasks.h"

// The flat pass does only what it is sure of, and leaves the rest to the kernel.
namespace mechc::worker::flat {

// Points or levels nearer than this are one. It is a tenth of the kernel's own tolerance.
inline constexpr double kWeldMm = 1e-8;

// Points or levels further apart than this are two. Any distance in between is declined.
inline constexpr double kApartMm = 1e-6;

// Directions that differ by fewer radians than this are the same.
inline constexpr double kSameAngle = 1e-11;

// This is thrown to leave a task, and all that follow it, to the kernel.
struct Declined : std::exception {
  explicit Declined(std::string_view reason, const part::Task* culprit = nullptr)
      : why(reason), task(culprit) {}

  std::string_view why;  // These words follow the path of the task's step.
  const part::Task* task;
  // If one copy is at fault, this step put it at this point of the plan.
  const part::Step* author = nullptr;
  gp_Pnt place{};
};

inline constexpr std::string_view kNearMiss = "all but touches another edge or face";
inline constexpr std::string_view kPinch = "leaves material that meets only in an edge or a point";
inline constexpr std::string_view kNoEffect = "changes nothing";

// Does the work, and blames this task for any decline that has no culprit yet.
auto Blaming(const part::Task& task, const auto& work) try {
  return work();
} catch (Declined& declined) {
  if (declined.task == nullptr) declined.task = &task;
  throw;
}

}  // namespace mechc::worker::flat
