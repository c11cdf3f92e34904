// Lays out rows of text in aligned columns.
#pragma once

#include <string>
#include <vector>

namespace mechc::cli {

using Table = std::vector<std::vector<std::string>>;

// Returns the heading, with the rows indented under it.
std::string TableText(const std::string& heading, const Table& rows);
void PrintTable(const std::string& heading, const Table& rows);

}  // namespace mechc::cli
