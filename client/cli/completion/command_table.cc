#include "client/cli/completion/command_table.h"

#include <CLI/CLI.hpp>

namespace mechc::cli {

CommandEntry TableOf(const CLI::App& app) {
  CommandEntry table{app.get_name(), app.get_description(), {}, {}};
  for (const CLI::Option* option : app.get_options()) {
    if (!option->nonpositional()) continue;
    OptionEntry& entry = table.options.emplace_back();
    for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
    if (option->get_items_expected_max() > 0) entry.value = option->get_type_name();
    entry.description = option->get_description();
  }
  for (const CLI::App* command : app.get_subcommands(nullptr)) {
    table.commands.push_back(TableOf(*command));
  }
  return table;
}

}  // namespace mechc::cli
