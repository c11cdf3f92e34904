#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/history/history.h"

// Names content by its SHA-256, so that no caller can make two things with one name.
namespace mechc::part {

std::string DigestOf(std::string_view bytes);

// Returns, for each of the history's tasks, the digest of all that the part depends on up to the
// end of that task. Histories that share one of these are the same up to there.
std::vector<std::string> PrefixesOf(const History& history);

}  // namespace mechc::part
