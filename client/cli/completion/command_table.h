// The commands and their options as plain values, copied from the parser's own definitions.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace mechc::cli {

struct OptionEntry {
  std::vector<std::string> names;  // Each has its hyphens, such as "-o" and "--output".
  std::string value;  // What the help calls its value, such as "FILE". It is empty for a flag.
  std::string description;
};

struct CommandEntry {
  std::string name;
  std::string description;
  std::vector<OptionEntry> options;  // A command also takes the options of the program.
  std::vector<CommandEntry> commands;
};

CommandEntry TableOf(const CLI::App& app);

}  // namespace mechc::cli
