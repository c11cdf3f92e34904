#pragma once

// Recognises the frames that a script can write in a short form, and that are all that the NX
// journal can express.

#include <optional>
#include <string>

#include "core/history/frame.h"

namespace mechc {

// These are true only if no edit of a parameter could change the answer.
bool IsZero(const part::Number& number);
bool IsZero(const part::Vector& vector);

struct WorldPlane {
  std::string name;     // This is "xy", "xz" or "yz".
  part::Number offset;  // The plane lies at this coordinate on the third axis.
};

// Returns nothing unless the frame's u and v are the world's coordinates, as the name gives them.
std::optional<WorldPlane> AsWorldPlane(const part::Frame& frame);

}  // namespace mechc
