#pragma once

#include <string>
#include <vector>

#include "mechc/v1/file.pb.h"

namespace mechc::cli {

// By the name's extension, in any case. Throws Failure.
v1::Format FormatOf(const std::string& path);

// Writes to each path the file of its format, whole or not at all. All are written aside before any
// takes its place, so a full disk or a missing folder leaves every old file as it was.
void WriteFiles(const std::vector<std::string>& paths,
                const google::protobuf::RepeatedPtrField<v1::File>& files);

}  // namespace mechc::cli
