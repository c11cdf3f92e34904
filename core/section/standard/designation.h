#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A designation is the name of a standard shape, with its spelling taken out. "HE 140 A", "hea140"
// and "HE-A 140" are one designation, and so are "L3-1/2x3x1/4" and "L 3.5 X 3 X 0.25".
namespace mechc {

struct Designation {
  std::string letters;  // They are in capitals. Those that follow the sizes come last.
  std::vector<double> sizes;

  bool operator==(const Designation&) const = default;
  bool operator<(const Designation& other) const {
    return letters != other.letters ? letters < other.letters : sizes < other.sizes;
  }
};

// Returns nothing unless the name is letters, then any sizes with an x between them, then any
// letters.
std::optional<Designation> ReadDesignation(std::string_view name);

}  // namespace mechc
