#include "client/cli/destination.h"

#include <fstream>
#include <sstream>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "core/export/mark.h"

namespace mechc::cli {
namespace {

namespace fs = std::filesystem;

bool IsSameNode(const struct stat& one, const struct stat& other) {
  return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// The file need not exist, even at the end of a link, but its folder must.
fs::path Resolved(const std::string& path) try {
  fs::path file = fs::absolute(path);
  while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
  if (fs::is_symlink(path) && !fs::exists(file.parent_path())) {
    throw CannotWrite(
        path, fmt::format("it is a link to {}, whose folder does not exist", file.string()));
  }
  return fs::canonical(file.parent_path()) / file.filename();
} catch (const fs::filesystem_error& error) {
  if (error.code().value() == ENOENT) throw CannotWrite(path, "its folder does not exist");
  throw CannotWrite(path, error.code().value());
}

bool HoldsOurUneditedFile(const std::string& path) {
  if (!fs::is_regular_file(path)) return false;
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return IsOurUneditedFile(bytes.view());
}

std::optional<int> OwnStreamAt(const struct stat& node) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (struct stat own{}; fstat(stream, &own) == 0 && IsSameNode(own, node)) return stream;
  }
  return std::nullopt;
}

}  // namespace

Destination Destination::At(const std::string& path) {
  struct stat node {};
  const bool exists = stat(path.c_str(), &node) == 0;
  if (!exists && errno != ENOENT) throw CannotWrite(path, errno);
  if (S_ISDIR(node.st_mode)) throw CannotWrite(path, EISDIR);
  if (!exists) return {Resolved(path), std::nullopt, std::nullopt};
  if (const std::optional<int> stream = OwnStreamAt(node)) return {{}, node, stream};

  // The system lets root write to any file, so the mode is read too.
  if ((node.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0) {
    throw CannotWrite(path, "it is read-only");
  }
  if (S_ISSOCK(node.st_mode)) throw CannotWrite(path, "it is a socket");
  // A file that has no name left can still be reached through /dev/fd.
  const bool can_be_replaced = S_ISREG(node.st_mode) && node.st_nlink > 0;
  return {can_be_replaced ? Resolved(path) : fs::path(), node, std::nullopt};
}

bool Destination::IsSameAs(const Destination& other) const {
  if (file != other.file) return false;
  return !IsStream() || (present && other.present && IsSameNode(*present, *other.present));
}

void RequireFreeOrOurs(const std::vector<std::string>& derived_paths) {
  std::vector<std::string> taken;
  for (const std::string& path : derived_paths) {
    if (fs::exists(fs::symlink_status(path)) && !HoldsOurUneditedFile(path)) taken.push_back(path);
  }
  if (taken.empty()) return;
  throw CannotWrite(fmt::to_string(fmt::join(taken, ", ")),
                    taken.size() == 1 ? "you did not name it, and it is not a file as mechc wrote "
                                        "it; move it, or choose another name"
                                      : "you did not name them, and they are not files as mechc "
                                        "wrote them; move them, or choose another name");
}

Failure CannotWrite(const std::string& path, std::string_view cause) {
  return {ExitCode::kFailed, fmt::format("cannot write {}: {}", path, cause)};
}

Failure CannotWrite(const std::string& path, int error) {
  return CannotWrite(path, std::generic_category().message(error));
}

}  // namespace mechc::cli
