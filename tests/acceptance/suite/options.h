#pragma once

#include <optional>
#include <string>

#include "client/common/channel.h"

namespace mechc::acceptance {

struct Options {
  std::string endpoint;
  TlsOptions tls;
  double timeout_s = 10;
};

// Also starts GoogleTest, with the flags that are its own. Nothing if the command line asked only
// for something to be printed, as it has been. Throws Failure.
std::optional<Options> ParseOptions(int argc, char** argv);

}  // namespace mechc::acceptance
