#pragma once

#include <optional>
#include <string>

#include "client/common/channel.h"

// The command line of mechc-acceptance.
namespace mechc::acceptance {

struct Options {
  std::string endpoint;
  TlsOptions tls;
  double timeout_s = 10;
};

// Also starts GoogleTest with its own flags. Returns nothing if the command line only asked for
// something to be printed, which is then done. Throws Failure.
std::optional<Options> ParseOptions(int argc, char** argv);

}  // namespace mechc::acceptance
