#pragma once

#include <string>

namespace mechc::part {

// The Intent's JSON Schema, draft 2020-12, from the tables that validate it. It offers one spelling
// of each word, so it allows less than the service does.
std::string IntentSchema();

}  // namespace mechc::part
