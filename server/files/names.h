// Turns a caller's names into what a file may hold.
#pragma once

#include <string>
#include <string_view>

namespace mechc::server {

// Returns the name on one line, with none of the characters that XML cannot hold.
std::string FitForXml(std::string_view name);

// Returns the start of the name, fit for XML, or `otherwise` if that is blank.
std::string LabelFor(std::string_view name, std::string_view otherwise);

// Returns the label, with an ellipsis if the name is longer.
std::string TitleFor(std::string_view name, std::string_view otherwise);

// Returns a file name with no ending, such as "flange-part". It keeps the ASCII letters and digits
// of the name. If the name has characters outside ASCII, a checksum of it is added, so that
// different names give different files.
std::string StemFor(const std::string& name, std::string_view kind);

}  // namespace mechc::server
