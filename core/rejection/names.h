#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/rejection/rejection.h"

namespace mechc {

// Whether two names match, whatever their case, spaces, hyphens and underscores.
bool SameName(std::string_view a, std::string_view b);

// The row of `table` with this name, or null.
template <typename Table>
auto FindByName(const Table& table, std::string_view name) -> decltype(&table[0]) {
  // Programs spell names exactly, and that is quicker to test.
  for (const auto& row : table) {
    if (row.name == name) return &row;
  }
  for (const auto& row : table) {
    if (SameName(row.name, name)) return &row;
  }
  return nullptr;
}

template <typename Table>
std::vector<std::string_view> NamesIn(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

// The start of a caller's UTF-8 text, cut between characters: as much as we ever send back.
std::string_view Excerpt(std::string_view text);

// That excerpt in quotes, with control characters escaped, for use in a sentence.
std::string Quoted(std::string_view text);

// Finishes a violation whose message says that `given` is not valid: lists the valid names, nearest
// first, and has the sentence suggest the nearest if it is close, or else offer them all.
Violation WithChoices(Violation violation, std::string_view given,
                      std::vector<std::string_view> choices);

// For a field, such as `strap`, that names nothing in its table.
Violation UnknownName(Scope scope, std::string_view field, Reason reason, std::string_view given,
                      std::vector<std::string_view> choices);

}  // namespace mechc
