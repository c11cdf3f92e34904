#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/rejection/rejection.h"

namespace mechc::part {

// Names that a caller made up, each standing for a number of ours.
class NameIndex {
 public:
  // Rejects a name that is too long or is taken. An empty one is left out.
  void Add(const std::string& name, size_t number, const std::string& path, Rejection& rejection);

  // The one spelt exactly so, or else the only one that differs in case and outer spaces alone.
  std::optional<size_t> Find(std::string_view name) const;

  // Finishes a violation that says `given` is not known, with the names that are nearest to it.
  Violation WithNearest(Violation violation, std::string_view given) const;

 private:
  std::map<std::string, size_t, std::less<>> exact_;
  std::multimap<std::string, size_t> folded_;
};

}  // namespace mechc::part
