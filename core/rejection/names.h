#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/mapped.h"
#include "core/rejection/rejection.h"

// These functions match the names in a request, suggest the nearest valid one, and quote a caller's
// text safely. Matching ignores case, spaces, hyphens and underscores.
namespace mechc {

bool SameName(std::string_view a, std::string_view b);

// Returns the row of `table` with this name, or null.
template <typename Table>
auto FindByName(const Table& table, std::string_view name) -> decltype(&table[0]) {
  // An exact match is tried first, because it is quicker to test and programs send exact names.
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
  return Mapped(table, [](const auto& row) -> std::string_view { return row.name; });
}

// Returns as much of a caller's UTF-8 text as a reply may repeat: 64 bytes, cut between characters.
std::string_view Excerpt(std::string_view text);

// Returns the excerpt in quotes, with control characters escaped, for use in a message.
std::string Quoted(std::string_view text);

// Finishes a violation whose message says that `given` is not valid. It lists the valid names,
// nearest first. The message suggests the nearest if that is close, and otherwise offers them all.
Violation WithChoices(Violation violation, std::string_view given,
                      std::vector<std::string_view> choices);

// Returns the violation for a field, such as `strap`, whose value is not in its table.
Violation UnknownName(Scope scope, std::string_view field, Reason reason, std::string_view given,
                      std::vector<std::string_view> choices);

}  // namespace mechc
