#pragma once

#include <absl/functional/function_ref.h>

#include "core/geometry/effort.h"
#include "core/section/custom/overlay.h"

// Overlapping sheets cut the plane into patches. A patchwork knows which sheets cover each patch,
// and traces the boundary of any set of patches.
namespace mechc::custom {

// This bounds the memory of a patchwork, which could grow as the square of the sheets.
inline constexpr size_t kMostSheetsOverAPatch = 200;

struct Patch {
  std::vector<size_t> sheets{};  // They are in ascending order.
  Point corner{};                // This is its leftmost corner.
  bool is_sliver = false;        // It is thinner than kNothingMm.
};

class Patchwork {
 public:
  // A side's `figure` is the sheet that it bounds. The sides must have been welded with those that
  // coincide kept. Throws TooIntricate.
  Patchwork(const std::vector<Side>& sides, const Checkpoint& checkpoint);

  // They are sorted by their corners, so their order is the same in every run.
  const std::vector<Patch>& patches() const { return patches_; }

  // Returns the simplified rings round the patches that have a figure, with those patches to their
  // left. Each side gets the figure of the patch that it bounds.
  std::vector<Ring> RingsAround(
      absl::FunctionRef<std::optional<size_t>(size_t patch)> figure_of) const;

 private:
  std::vector<Border> borders_;
  std::vector<Patch> patches_;
};

}  // namespace mechc::custom
