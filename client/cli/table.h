#pragma once

#include <string>
#include <vector>

namespace mechc::cli {

using Table = std::vector<std::vector<std::string>>;

// Prints a heading, and under it the rows in aligned columns.
void PrintTable(const std::string& heading, const Table& rows);

}  // namespace mechc::cli
