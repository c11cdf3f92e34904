// Reads the files of `mechc part`: a STEP file that is named by itself, or the STEP files and the
// drawings that an Intent names.
#pragma once

#include <filesystem>
#include <string>

#include "client/cli/command_line.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

// A file's name may be any bytes, but a request's text must be UTF-8.
std::string AsUtf8(const std::string& name);

// Throws Failure if one of the outputs would replace this file.
void RequireNoOutputAt(const std::filesystem::path& input, const CommandLine& line);

// Whether the name ends as a STEP file's does, in upper or lower case.
bool NamesStepFile(const std::string& path);

// Returns a request whose one step imports this file. AddImportedFiles then reads it.
v1::BuildPartRequest RequestToImport(const std::string& path);

// Adds to `inputs` each file that the Intent names and that is not there yet. Throws Failure if one
// cannot be read, is too large, or would be replaced by an output.
void AddImportedFiles(const CommandLine& line, v1::BuildPartRequest& request);

}  // namespace mechc::cli
