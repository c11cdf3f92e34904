// Puts the DXF or SVG that `mechc section` or `mechc member` names into the request.
#pragma once

#include <string>

#include "client/cli/command_line.h"
#include "mechc/v1/section.pb.h"

namespace mechc::cli {

// Whether the name ends as a drawing's does, in upper or lower case.
bool NamesDrawing(const std::string& path);

// Sets the section's drawing from the file and its options. Throws Failure if the file cannot be
// read or would be replaced by an output, or if there are options but no drawing.
void AddDrawing(const CommandLine& line, v1::Section& section);

void PrintDrawing(const v1::DrawingReport& report);

}  // namespace mechc::cli
