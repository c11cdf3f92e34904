// Reads the STEP files of `mechc part`: one that is named by itself, or those an Intent imports.
#pragma once

#include <string>

#include "client/cli/command_line.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

// Whether the name ends as a STEP file's does, in upper or lower case.
bool NamesStepFile(const std::string& path);

// Returns a request whose one step imports this file. AddImportedFiles then reads it.
v1::BuildPartRequest RequestToImport(const std::string& path);

// Adds to `inputs` each file that a step imports and that is not there yet. Throws Failure if one
// cannot be read, is too large, or would be replaced by an output.
void AddImportedFiles(const CommandLine& line, v1::BuildPartRequest& request);

}  // namespace mechc::cli
