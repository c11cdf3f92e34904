#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// An Intent as a planner wrote it. All text is the caller's, in UTF-8.
namespace mechc::part {

struct Value;
using List = std::vector<Value>;
using Object = std::vector<std::pair<std::string, Value>>;  // Sorted by name.

// As in JSON. It starts as null.
struct Value : std::variant<std::monostate, bool, double, std::string, List, Object> {
  using variant::variant;

  template <typename Type>
  const Type* If() const {
    return std::get_if<Type>(this);
  }

  bool IsNull() const { return index() == 0; }
};

struct Declaration {
  std::string name;
  Value value;
  std::string unit{};
  std::string description{};
};

// A sketch, a feature or a modifier.
struct Entry {
  std::string id;
  std::string kind;
  Object params;
  std::string target{};
};

struct Intent {
  std::string name{};
  std::string description{};
  std::optional<int> schema_version{};
  std::vector<Declaration> parameters{};
  std::vector<Entry> sketches{};
  std::vector<Entry> features{};
  std::vector<Entry> modifiers{};
  std::string extras{};
};

using Overrides = std::map<std::string, double>;

}  // namespace mechc::part
