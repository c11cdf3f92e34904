#include "client/cli/bounded_read.h"

#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "client/common/failure.h"

namespace mechc::cli {

std::string ReadBounded(std::istream& input, size_t most_bytes, const std::string& source) {
  std::string bytes;
  for (std::array<char, 1 << 16> chunk{}; input && bytes.size() <= most_bytes;) {
    input.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), input.gcount());
  }
  if (bytes.size() > most_bytes || input.eof()) return bytes;
  throw WrongUsage(
      fmt::format("cannot read {}: {}", source, std::generic_category().message(errno)));
}

}  // namespace mechc::cli
