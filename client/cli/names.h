#pragma once

#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

namespace mechc::cli {

// Equal for two spellings that the service takes for the same name.
inline std::string FoldedName(const std::string& name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{" ", ""}, {"-", ""}, {"_", ""}});
}

}  // namespace mechc::cli
