// Works out what may be typed at the cursor. Commands and options come from the parser's table, and
// profiles, parameters, straps and materials from the server's catalogue.
#pragma once

#include <string>
#include <vector>

#include "client/cli/command_line.h"

namespace mechc::cli {

struct Candidate {
  std::string word;
  std::string description{};
};

struct Completion {
  bool takes_files = false;
  std::vector<Candidate> candidates{};
};

// Completes the last of `line.typed`. With no server to ask, the catalogue's names are left out.
Completion Complete(const CommandLine& line);

}  // namespace mechc::cli
