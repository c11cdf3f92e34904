// Reads a file that may be huge or endless.
#pragma once

#include <istream>
#include <string>

namespace mechc::cli {

// Returns all of the input, or else a little more than `most_bytes` of it. If it cannot be read,
// or has just failed to open, this throws a Failure that calls it `source`.
std::string ReadBounded(std::istream& input, size_t most_bytes, const std::string& source);

}  // namespace mechc::cli
