// The commands of `mechc`. Each prints its result on stdout, or throws Failure.
#pragma once

#include "client/cli/command_line.h"

namespace mechc::cli {

void RunProfiles(const CommandLine& line);
void RunSection(const CommandLine& line);
void RunMember(const CommandLine& line);
void RunSweep(const CommandLine& line);
void RunPart(const CommandLine& line);
void RunFrame(const CommandLine& line);
void RunSchema(const CommandLine& line);
void RunLoad(const CommandLine& line);
void RunHealth(const CommandLine& line);
void RunCompletion(const CommandLine& line);
void RunComplete(const CommandLine& line);

}  // namespace mechc::cli
