#pragma once

#include <string>

// Writes the Intent's JSON Schema, draft 2020-12, from the tables that validate an Intent.
namespace mechc::part {

// The schema allows less than the service does. It offers one spelling of each word, and it keeps
// features and modifiers to words for directions and to ids for sketches.
std::string IntentSchema();

}  // namespace mechc::part
