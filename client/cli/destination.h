// Finds what an output's path leads to, and decides whether `mechc` may write there.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/stat.h>

#include "client/common/failure.h"

namespace mechc::cli {

// A path is typed by the user, or is derived from a typed one, as for the views of a solid.
enum class Naming { kTyped, kDerived };

// A Destination is what an output's path leads to, once links are followed.
struct Destination {
  // Throws Failure for a directory, a read-only file or a missing folder.
  static Destination At(const std::string& path);

  // Whether bytes that go to one would replace, or mix with, bytes that go to the other.
  bool IsSameAs(const Destination& other) const;

  // A pipe, a device or one of our own streams is written through, and has no file to replace.
  bool IsStream() const { return file.empty(); }

  std::filesystem::path file;
  std::optional<struct stat> present;  // Unset if nothing exists at the path yet.
  std::optional<int> own_stream;       // Standard output or error, if the path leads there.
};

// Each derived path must be free, or hold a file of ours that no one has edited. Throws a Failure
// that names all the others.
void RequireFreeOrOurs(const std::vector<std::string>& derived_paths);

Failure CannotWrite(const std::string& path, std::string_view cause);
Failure CannotWrite(const std::string& path, int error);

}  // namespace mechc::cli
