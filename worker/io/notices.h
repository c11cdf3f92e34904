#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <Standard_OutOfMemory.hxx>

#include "core/rejection/rejection.h"

// The ways in which a part can fail, and the notices that the server gets before it is done.
namespace mechc::worker {

// This is thrown to reject the Intent. Any value or limit in it is a length.
struct Rejected : std::exception {
  // The message is the path, and then `what`.
  Rejected(const std::string& path, Reason reason, std::string_view what);
  explicit Rejected(Violation fault) : violation(std::move(fault)) {}

  Violation violation;
};

// This is thrown when the kernel's result fails a check. It is blamed on the step that was last
// announced.
struct Unsound : std::runtime_error {
  using runtime_error::runtime_error;
};

// Returns what the work returns, or nothing if the kernel fails or its result fails a check.
template <typename Work>
auto UnlessUnsound(Work work) -> std::optional<decltype(work())> try {
  return work();
} catch (const Standard_OutOfMemory&) {
  throw;
} catch (const Standard_Failure&) {
  return std::nullopt;
} catch (const Unsound&) {
  return std::nullopt;
}

// Tells the server what to blame if the kernel crashes from here on.
void Announce(const std::string& path);

// Notes that no script can be trusted to repeat the step that was last announced. The
// worker has made it in a way of its own, or newer versions of the kernel fail at its like.
void NoteConstructed();

// Returns the paths of the steps so noted in this job. One may be there more than once.
std::vector<std::string>& ConstructedSteps();

}  // namespace mechc::worker
