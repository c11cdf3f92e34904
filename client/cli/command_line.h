#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/load/options.h"
#include "client/common/channel.h"

namespace mechc::cli {

struct SweepOptions {
  std::vector<std::string> profiles;
  std::optional<std::string> fit;
  std::optional<std::string> max_mass;
  std::optional<std::string> min_stiffness;
  std::string rank = "stiffness-per-mass";
  std::string axis = "weak";
  std::string straps = "sliding";
  int top = 5;
};

// What was typed. Numbers are still text, since they may carry units.
struct CommandLine {
  enum class Command { kProfiles, kSection, kMember, kSweep, kPart, kSchema, kLoad, kHealth };

  Command command = Command::kProfiles;
  std::string endpoint;  // Empty for a private server.
  TlsOptions tls;
  double timeout_s = 60;
  bool json = false;
  std::string help;  // If asked for: the usage, which the catalogue's tables are to follow.

  std::string profile;
  std::string request_file;                                     // "-" for standard input.
  std::vector<std::pair<std::string, std::string>> parameters;  // Names and values; none twice.
  std::optional<std::string> family;
  std::optional<std::string> strap;
  std::optional<std::string> length;
  std::optional<std::string> max_segment;
  std::optional<std::string> material;
  std::optional<std::string> density;
  std::optional<std::string> shell_modulus;
  std::optional<std::string> strap_modulus;
  bool analyze = false;
  std::vector<std::string> settings;  // For a part, each NAME=VALUE.
  std::vector<std::string> outputs;
  SweepOptions sweep;
  LoadOptions load;
};

// Nothing if it asked for the version or for help that is already printed. Throws Failure.
std::optional<CommandLine> ParseCommandLine(int argc, const char* const* argv);

}  // namespace mechc::cli
