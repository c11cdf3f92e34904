#pragma once

#include <optional>
#include <string>

#include <Standard_OutOfMemory.hxx>

#include "cad/v1/job.pb.h"
#include "core/rejection/rejection.h"

// How a part fails, and what the server hears of it before it is done.
namespace mechc::worker {

// Thrown to reject the Intent.
struct Refusal : std::exception {
  // The message is the path, then `what`.
  Refusal(const std::string& path, Reason reason, std::string_view what);
  // Any limit is a length.
  explicit Refusal(const Violation& violation);

  cad::v1::Refusal message;
};

// Thrown when the kernel's result fails a check. It is blamed on the step that was last announced.
struct Unsound : std::runtime_error {
  using runtime_error::runtime_error;
};

// What the work returns, or nothing if the kernel or a check of ours faults it.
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

// Says what to blame if the kernel crashes from here on.
void Announce(const std::string& path);

// Says what to answer if the kernel crashes or hangs from here on.
void Forewarn(const Refusal& refusal);

}  // namespace mechc::worker
