#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// An Intent as its caller wrote it, before any check. All text is the caller's, in UTF-8.
namespace mechc::part {

inline constexpr int kSchemaVersion = 3;

struct Value;
using List = std::vector<Value>;
using Object = std::vector<std::pair<std::string, Value>>;  // It is sorted by name.

// A JSON value. It starts as null.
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

// A sketch, a step, a feature or a modifier.
struct Entry {
  std::string id;
  std::string kind;
  Object params;
  std::string target{};  // Only a modifier has this.
  std::string body{};    // Only a step has this.
};

struct Intent {
  std::string name{};
  std::string description{};
  std::optional<int> schema_version{};
  std::vector<Declaration> parameters{};
  std::vector<Entry> sketches{};
  std::vector<Entry> features{};
  std::vector<Entry> modifiers{};
  std::vector<Entry> steps{};
  std::string extras{};
  Object expect{};
  std::string material{};
  std::optional<double> density_g_cm3{};
};

// These are the files that come with an Intent, by name.
using Inputs = std::map<std::string, std::string_view>;

using Overrides = std::map<std::string, double>;

}  // namespace mechc::part
