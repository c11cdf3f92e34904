// The command `mechc completion`, and the hidden one that its scripts call.

#include <fmt/format.h>

#include "client/cli/commands.h"
#include "client/cli/completion/candidates.h"
#include "client/cli/completion/shells.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"

namespace mechc::cli {

void RunCompletion(const CommandLine& line) {
  const Shell* shell = FindByName(kShells, line.shell);
  if (shell == nullptr) {
    throw WrongUsage(fmt::format("there is no completion for {:?}; choose from {}", line.shell,
                                 fmt::join(NamesIn(kShells), ", ")));
  }
  fmt::print("{}", shell->script);
}

void RunComplete(const CommandLine& line) {
  const Completion completion = Complete(line);
  fmt::print("{}\n", completion.takes_files ? "files" : "words");
  for (const auto& [word, description] : completion.candidates) {
    fmt::print("{}\t{}\n", word, description);
  }
}

}  // namespace mechc::cli
