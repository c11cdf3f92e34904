// Makes a request from the JSON file, if there is one, and then applies the typed profile and
// options over it. Parameters and outputs are left to the command. Each function throws Failure.
#pragma once

#include "client/cli/command_line.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

v1::BuildSectionRequest ReadSectionRequest(const CommandLine& line);
v1::BuildMemberRequest ReadMemberRequest(const CommandLine& line);

// Reads a file that holds an Intent or a whole request.
v1::BuildPartRequest ReadPartRequest(const std::string& path);

// Reads a file that holds a frame or a whole request.
v1::BuildFrameRequest ReadFrameRequest(const CommandLine& line);

}  // namespace mechc::cli
