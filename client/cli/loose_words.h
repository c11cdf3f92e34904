// Deals with a name or a value that the shell split at a space, since it was not in quotes.
#pragma once

#include <string>
#include <vector>

namespace mechc::cli {

// Whether the word is more of a standard shape's name, as "300" is after "IPE".
bool ContinuesShapeName(const std::string& name, const std::string& word);

// Throws Failure if a value's unit is an argument of its own, as in `--moment-x 80 kNm`.
void CheckUnitsAreJoined(const std::vector<std::string>& arguments);

}  // namespace mechc::cli
