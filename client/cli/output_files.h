#pragma once

#include <list>
#include <string>
#include <vector>

#include "client/cli/staged_file.h"
#include "mechc/v1/file.pb.h"

namespace mechc::cli {

// By the name's ending, in any case. Throws Failure, as do the rest.
v1::Format FormatOf(const std::string& path);

// Of a solid's views the isometric one does, and the others go beside it.
inline bool TakesTheNameGiven(const v1::File& file) {
  return file.view().empty() || file.view() == "iso";
}

// A section has one picture, and a solid has four.
enum class Subject { kSection, kSolid };

struct Output {
  std::string path;
  v1::File* file;
};

// The files that `-o` asks for.
class OutputFiles {
 public:
  // Fails if any cannot be written, so that no build is spent on it.
  OutputFiles(const std::vector<std::string>& paths, Subject subject);

  // Writes all of them whole, or leaves every old file as it was. Returns where each went.
  std::vector<Output> Write(google::protobuf::RepeatedPtrField<v1::File>& files);

 private:
  struct Content {
    bool operator==(const Content&) const = default;

    v1::Format format;
    std::string view;  // Empty for the file that takes the name given.
  };

  void Add(const std::string& path, const Content& content);

  std::list<StagedFile> staged_;
  std::vector<Content> contents_;  // One for each staged file.
};

}  // namespace mechc::cli
