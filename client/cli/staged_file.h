// Writes output files whole or not at all, so that a failure or a signal never damages an old file.
//
// Make a StagedFile for each output, Append its data, and pass them all to CommitTogether. Each
// step throws Failure.
#pragma once

#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <string>
#include <string_view>

#include "client/cli/destination.h"

namespace mechc::cli {

class StagedFile {
 public:
  // Fails at once if the path cannot be written. A link is followed, so that it stays a link.
  // A file that is already at a derived path is checked only at the commit.
  explicit StagedFile(const std::string& path, Naming naming = Naming::kTyped);

  const std::string& path() const { return path_; }
  const Destination& destination() const { return destination_; }

  // The data goes to a draft that has no name, so a job that is killed leaves nothing behind.
  void Append(std::string_view data);

  // Writes through each pipe and device, and then puts all the files in place or none of them.
  // What has gone down a pipe cannot be taken back, so a failure's message names those outputs.
  // If standard output took a file, whatever is printed afterwards goes to standard error.
  friend void CommitTogether(std::list<StagedFile>& files);

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  enum class State { kDraft, kCreated, kExchanged, kIrreversible };

  File Opened(int descriptor, const char* mode) const;
  File CreateTemporary(mode_t mode);
  void RemoveTemporary();
  void CopyDraftTo(std::FILE* file) const;
  void RecheckDestination();
  void WriteThrough();
  void WriteTemporary();
  void MoveIntoPlace();
  void Undo();

  std::string path_;
  Naming naming_;
  Destination destination_;
  std::filesystem::path temporary_;  // This file exists only while signals are held.
  File draft_{nullptr, std::fclose};
  State state_ = State::kDraft;
};

// Returns the failure for two outputs of different contents whose paths lead to one destination.
inline Failure SameFile(const StagedFile& one, const StagedFile& other) {
  return WrongUsage(one.path() + " and " + other.path() +
                    " are one file; give each output its own");
}

}  // namespace mechc::cli
