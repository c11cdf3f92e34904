#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/stat.h>

#include "client/common/failure.h"

namespace mechc::cli {

// Whether the user typed an output's path, or we made it from one, as for the views of a solid.
enum class Naming { kTyped, kDerived };

// What an output's path leads to, once links are followed.
struct Destination {
  // Throws Failure for a directory, a read-only file or a missing folder.
  static Destination At(const std::string& path);

  // Whether bytes that go to one would replace, or mix with, bytes that go to the other.
  bool IsSameAs(const Destination& other) const;

  // A pipe, a device or one of our own streams is written through, and has no file to replace.
  bool IsStream() const { return file.empty(); }

  std::filesystem::path file;
  std::optional<struct stat> present;  // What is there now, if anything is.
  std::optional<int> own_stream;       // Standard output or error, if the path leads there.
};

// Each derived path must be free, or hold a file of ours that no one has edited. Throws a Failure
// that names all the others.
void RequireFreeOrOurs(const std::vector<std::string>& derived_paths);

Failure CannotWrite(const std::string& path, std::string_view cause);
Failure CannotWrite(const std::string& path, int error);

}  // namespace mechc::cli
