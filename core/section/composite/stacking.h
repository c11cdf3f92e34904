#pragma once

#include "core/section/composite/patchwork.h"

// This finds which sheets of a composite lie inside which. A sheet that lies wholly in other
// materials is one level above them, and displaces them. The outermost sheets are at level 0.
namespace mechc::custom {

// An overlap is a place where neither of two unlike sheets displaces the other.
struct Overlap {
  size_t sheet;
  size_t other;
  Point place;
};

class Stacking {
 public:
  // `materials` has the material of each sheet, and the patches must have no other sheets.
  Stacking(std::vector<Patch> patches, std::vector<size_t> materials, const Checkpoint& checkpoint);

  size_t LevelOf(size_t sheet) const { return levels_[sheet]; }

  // Returns the sheet that shows in a patch: the last of those at its highest level.
  std::optional<size_t> TopOf(size_t patch) const;

  // Finds unlike sheets that overlap partly, or that cover exactly the same place.
  std::optional<Overlap> FindOverlap() const;

  // Finds a sheet that is buried in its own material, and reaches into a sheet that displaces that
  // material, as a rib does from a tube into its filling. To unite it would lose it.
  std::optional<Overlap> FindBuriedOverlap() const;

 private:
  // Returns another sheet of the patch, of another material, whose level passes the test.
  std::optional<size_t> Unlike(size_t sheet, const Patch& patch, const auto& test) const;

  std::vector<Patch> patches_;
  std::vector<size_t> materials_;
  std::vector<std::vector<size_t>> patches_of_;  // It goes by sheet, and leaves slivers out.
  std::vector<size_t> levels_;
};

}  // namespace mechc::custom
