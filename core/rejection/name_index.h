#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/rejection/rejection.h"

// Finds things by the names that a caller gave them, and suggests the nearest to an unknown name.
namespace mechc {

inline constexpr size_t kMostNameBytes = 256;

class NameIndex {
 public:
  explicit NameIndex(Scope scope = Scope::kIntent) : scope_(scope) {}

  // Rejects a name that is too long or is taken. An empty one is left out.
  void Add(const std::string& name, size_t number, const std::string& path, Rejection& rejection);

  // Returns the number of the name that is spelt exactly so, or else of the only name that differs
  // just in case and outer spaces.
  std::optional<size_t> Find(std::string_view name) const;

  // Rejects `given` as not known, and adds the names that are nearest to it to the violation.
  void RejectUnknown(Violation violation, std::string_view given, Rejection& rejection) const;

 private:
  Scope scope_;
  std::map<std::string, size_t, std::less<>> exact_;
  std::multimap<std::string, size_t> folded_;
};

}  // namespace mechc
