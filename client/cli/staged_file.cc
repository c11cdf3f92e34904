#include "client/cli/staged_file.h"

#include <array>
#include <csignal>
#include <vector>

#include <absl/cleanup/cleanup.h>
#include <absl/random/random.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "client/cli/held_signals.h"

namespace mechc::cli {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kPrivateMode = 0600;
constexpr mode_t kNewFileMode = 0666;  // The umask is applied to this mode.

// Gives a new file the owner, the group, the access list and the mode of the one it replaces.
bool CopyPermissions(const fs::path& old_file, const struct stat& old, int file) {
  // Only root may give a file away, and others may choose only a group that they are in.
  std::ignore = fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, -1, old.st_gid) == 0;
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(old_file.c_str(), kAccessList, list.data(), list.size());
  if (size <= 0) fremovexattr(file, kAccessList);  // The new file may have inherited a list.
  if (size > 0 && fsetxattr(file, kAccessList, list.data(), size, 0) != 0) return false;
  // A file system that has no modes, such as FAT, refuses to set one.
  return fchmod(file, old.st_mode & ALLPERMS) == 0 || errno == EPERM || errno == ENOTSUP;
}

bool Exchange(const fs::path& one, const fs::path& other) {
  return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
}

// The file is whole under one name or the other, so a folder that cannot be synced is no failure.
void SyncFolderOf(const fs::path& file) {
  const int folder = open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

// A named pipe opens only once it has a reader, so the user is told of that wait.
int OpenStream(const std::string& path) {
  constexpr int kFlags = O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC;
  if (std::error_code error; fs::is_fifo(path, error)) {
    if (const int pipe = open(path.c_str(), kFlags | O_NONBLOCK); pipe >= 0) {
      fcntl(pipe, F_SETFL, 0);  // Writes must wait for a slow reader.
      return pipe;
    }
    if (errno == ENXIO) fmt::print(stderr, "Waiting for a reader of the named pipe {}\n", path);
  }
  return open(path.c_str(), kFlags);
}

}  // namespace

StagedFile::StagedFile(const std::string& path, Naming naming)
    : path_(path), naming_(naming), destination_(Destination::At(path)) {
  const HeldSignals held;
  draft_ = CreateTemporary(kPrivateMode);
  RemoveTemporary();
}

void StagedFile::Append(std::string_view data) {
  if (std::fwrite(data.data(), 1, data.size(), draft_.get()) != data.size()) {
    throw CannotWrite(path_, errno);
  }
}

void CommitTogether(std::list<StagedFile>& files) try {
  std::vector<StagedFile*> streams;
  std::vector<StagedFile*> plain;
  for (StagedFile& file : files) {
    if (std::fseek(file.draft_.get(), 0, SEEK_SET) != 0) throw CannotWrite(file.path_, errno);
    (file.destination_.IsStream() ? streams : plain).push_back(&file);
  }
  // A pipe may wait for its reader without end, so signals are not yet held.
  for (StagedFile* file : streams) file->WriteThrough();

  const HeldSignals held;
  const absl::Cleanup tidy = [&] {
    for (StagedFile* file : plain) file->RemoveTemporary();
  };
  try {
    for (StagedFile* file : plain) file->WriteTemporary();
    for (StagedFile* file : plain) file->MoveIntoPlace();
  } catch (...) {
    for (StagedFile* file : plain) file->Undo();
    throw;
  }
  for (const StagedFile* file : plain) SyncFolderOf(file->destination_.file);
} catch (const Failure& failure) {
  std::string message = failure.what();
  for (const StagedFile& file : files) {
    if (file.state_ != StagedFile::State::kDraft) message += "; " + file.path_ + " was written";
  }
  throw Failure(failure.code(), message);
}

StagedFile::File StagedFile::Opened(int descriptor, const char* mode) const {
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, mode), std::fclose);
  if (file == nullptr) throw CannotWrite(path_, errno);
  return file;
}

StagedFile::File StagedFile::CreateTemporary(mode_t mode) {
  const fs::path folder =
      destination_.IsStream() ? fs::temp_directory_path() : destination_.file.parent_path();
  const fs::path name =
      folder / fmt::format(".mechc-{:016x}.tmp", absl::Uniform<uint64_t>(absl::BitGen()));
  const int descriptor = open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) {
    throw CannotWrite(path_, fmt::format("no file can be made in {}: {}", folder.string(),
                                         std::generic_category().message(errno)));
  }
  temporary_ = name;
  return Opened(descriptor, "w+b");
}

void StagedFile::RemoveTemporary() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
}

void StagedFile::CopyDraftTo(std::FILE* file) const {
  std::array<char, 1 << 16> chunk{};
  while (std::feof(draft_.get()) == 0) {
    const size_t size = std::fread(chunk.data(), 1, chunk.size(), draft_.get());
    if (std::ferror(draft_.get()) != 0 || std::fwrite(chunk.data(), 1, size, file) != size) {
      throw CannotWrite(path_, errno);
    }
  }
  if (std::fflush(file) != 0) throw CannotWrite(path_, errno);
}

// A build may take minutes, in which someone may have put a file there or protected one.
void StagedFile::RecheckDestination() {
  if (naming_ == Naming::kDerived) RequireFreeOrOurs({path_});
  Destination now = Destination::At(path_);
  if (!now.IsSameAs(destination_)) throw CannotWrite(path_, "it changed while mechc ran");
  destination_ = std::move(now);
}

void StagedFile::WriteThrough() {
  RecheckDestination();
  // A reader that has left then gives an error, and does not end this program in silence.
  const absl::Cleanup restore = [usual = std::signal(SIGPIPE, SIG_IGN)] {
    std::signal(SIGPIPE, usual);
  };
  const std::optional<int> own = destination_.own_stream;
  CopyDraftTo(Opened(own ? dup(*own) : OpenStream(path_), "wb").get());
  state_ = State::kIrreversible;
  if (own == STDOUT_FILENO) dup2(STDERR_FILENO, STDOUT_FILENO);
}

void StagedFile::WriteTemporary() {
  RecheckDestination();
  const std::optional<struct stat> old = destination_.present;
  const File copy = CreateTemporary(old ? kPrivateMode : kNewFileMode);
  CopyDraftTo(copy.get());
  const int file = fileno(copy.get());
  if ((old && !CopyPermissions(destination_.file, *old, file)) || fsync(file) != 0) {
    throw CannotWrite(path_, errno);
  }
  draft_.reset();
}

// An exchange keeps the old file, for Undo. Some file systems, such as NFS, can only rename.
void StagedFile::MoveIntoPlace() {
  RecheckDestination();
  if (destination_.present && Exchange(temporary_, destination_.file)) {
    state_ = State::kExchanged;
    return;
  }
  if (std::rename(temporary_.c_str(), destination_.file.c_str()) != 0)
    throw CannotWrite(path_, errno);
  state_ = destination_.present ? State::kIrreversible : State::kCreated;
}

void StagedFile::Undo() {
  if ((state_ == State::kExchanged && Exchange(temporary_, destination_.file)) ||
      (state_ == State::kCreated && unlink(destination_.file.c_str()) == 0)) {
    state_ = State::kDraft;
  }
}

}  // namespace mechc::cli
