// Parses the arguments of `mechc` into a plain struct, which the commands then read.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/completion/command_table.h"
#include "client/cli/load/options.h"
#include "client/cli/stress_options.h"
#include "client/common/channel.h"

namespace mechc::cli {

struct SweepOptions {
  std::vector<std::string> profiles;
  std::optional<std::string> fit;
  std::optional<std::string> max_mass;
  std::optional<std::string> min_stiffness;
  std::optional<std::string> min_torsion;
  std::optional<std::string> span;
  std::optional<std::string> support;
  std::optional<std::string> load;
  std::optional<std::string> spread_load;
  bool no_self_weight = false;
  std::optional<std::string> max_sag;
  std::optional<std::string> rank;
  std::optional<std::string> axis;
  std::optional<std::string> straps;
  int top = 5;
};

struct DrawingOptions {
  std::string file;
  std::optional<std::string> unit;
  std::vector<std::string> layers;
  std::optional<int> body;
  std::optional<std::string> tolerance;
};

// Holds what the user typed. Numbers are still text, since they may have units.
struct CommandLine {
  using Command = void (*)(const CommandLine&);

  Command run = nullptr;  // The command's function, from commands.h.
  std::string endpoint;   // If this is empty, the command starts a private server.
  TlsOptions tls;
  double timeout_s = 60;
  bool json = false;
  // The help of `section` or `member`, if it was asked for. The catalogue is printed after it.
  std::string help;

  std::string profile;
  std::string request_file;  // "-" means standard input.
  DrawingOptions drawing;
  // Each parameter's name and value. No name occurs twice.
  std::vector<std::pair<std::string, std::string>> parameters;
  std::optional<std::string> family;
  std::optional<std::string> strap;
  std::optional<std::string> length;
  std::optional<std::string> max_segment;
  std::optional<std::string> ends;
  std::optional<std::string> clearance;
  std::optional<std::string> bed;
  std::optional<std::string> material;
  std::optional<std::string> density;
  std::optional<std::string> shell_modulus;
  std::optional<std::string> strap_modulus;
  bool analyze = false;
  StressOptions stress;
  std::vector<std::string> settings;  // Each NAME=VALUE of `part`, with or without --set.
  std::vector<std::string> views;
  bool lists_faces = false;
  bool lists_all = false;
  bool includes_mesh = false;
  std::vector<std::string> outputs;
  SweepOptions sweep;
  LoadOptions load;

  std::string shell;
  // When a shell asks for completions, these are the words up to its cursor, and what `mechc`
  // takes.
  std::vector<std::string> typed;
  CommandEntry table;
};

// Returns nothing if it has printed the version or the help. Throws Failure for wrong usage.
std::optional<CommandLine> ParseCommandLine(int argc, const char* const* argv);

}  // namespace mechc::cli
