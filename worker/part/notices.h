#pragma once

#include <string>

#include "cad/v1/job.pb.h"
#include "core/rejection/rejection.h"

// What the server hears of a part before it is done.
namespace mechc::worker {

// Thrown to reject the Intent.
struct Refusal : std::exception {
  // The message is the path, then `what`.
  Refusal(const std::string& path, Reason reason, std::string_view what);

  cad::v1::Refusal message;
};

// Thrown when the kernel's result fails a check. It is blamed on the step that was last announced.
struct Unsound : std::runtime_error {
  using runtime_error::runtime_error;
};

// Says what to blame if the kernel crashes from here on.
void Announce(const std::string& path);

// Says what to answer if the kernel crashes or hangs from here on.
void Forewarn(const Refusal& refusal);

}  // namespace mechc::worker
