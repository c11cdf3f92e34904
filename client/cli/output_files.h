// Saves the files of a reply at the paths that `-o` gave. Each step throws Failure.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "client/cli/staged_file.h"
#include "mechc/v1/file.pb.h"

namespace mechc::cli {

// Returns the format that the path's ending selects, in upper or lower case.
v1::Format FormatOf(const std::string& path);

// Whether the file is saved at the path that was typed. Among a solid's four views, only the
// isometric one is. The others are saved beside it.
inline bool UsesTypedPath(const v1::File& file) {
  return file.view().empty() || file.view() == "iso";
}

// A section has one picture, a solid has four, and a frame has at least two.
enum class Subject { kSection, kSolid, kFrame };

struct Output {
  std::string path;
  v1::File* file;
};

class OutputFiles {
 public:
  // Fails at once if any path cannot be written, so that no time is spent on the build.
  OutputFiles(const std::vector<std::string>& paths, Subject subject);

  // Adds a part's other views beside each picture. The server names them, so this follows the
  // build.
  void AddViews(const std::vector<std::string>& views);

  // Adds the contour plot beside each picture and drawing, as in beam-stress.png.
  void AddContourPlots();

  // Writes every file whole, or leaves every old file as it was. Returns where each went.
  std::vector<Output> Write(google::protobuf::RepeatedPtrField<v1::File>& files);

 private:
  struct Content {
    bool operator==(const Content&) const = default;

    v1::Format format;
    std::string view;  // Empty for the file that takes the name given.
  };

  void Add(const std::string& path, const Content& content);
  // Adds each view's path to `derived` too.
  void AddBeside(const std::string& path, const std::vector<std::string>& views,
                 std::vector<std::string>& derived);

  std::vector<std::string> typed_;
  std::vector<std::string> pictures_;  // The typed paths of a solid's pictures.
  std::list<StagedFile> staged_;
  std::vector<Content> contents_;  // There is one for each staged file.
};

}  // namespace mechc::cli
