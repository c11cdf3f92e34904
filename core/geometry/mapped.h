#pragma once

#include <functional>
#include <vector>

namespace mechc {

// Returns the function's result for each item, in order. C++23 has std::ranges::to for this.
template <typename Items, typename Function>
auto Mapped(const Items& items, Function function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *items.begin()))>> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

}  // namespace mechc
