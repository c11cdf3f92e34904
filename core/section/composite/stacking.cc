#include "core/section/composite/stacking.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace mechc::custom {

std::optional<size_t> Stacking::Unlike(size_t sheet, const Patch& patch, const auto& test) const {
  for (const size_t other : patch.sheets) {
    if (materials_[other] != materials_[sheet] && test(levels_[other])) return other;
  }
  return std::nullopt;
}

Stacking::Stacking(std::vector<Patch> patches, std::vector<size_t> materials,
                   const Checkpoint& checkpoint)
    : patches_(std::move(patches)),
      materials_(std::move(materials)),
      patches_of_(materials_.size()),
      levels_(materials_.size()) {
  for (size_t patch = 0; patch < patches_.size(); ++patch) {
    if (patches_[patch].is_sliver) continue;
    for (const size_t sheet : patches_[patch].sheets) patches_of_[sheet].push_back(patch);
  }
  // Each round raises the sheets that lie wholly in unlike sheets of their own level.
  std::vector<size_t> highest(materials_.size());
  std::iota(highest.begin(), highest.end(), 0);
  for (size_t level = 0; !highest.empty(); ++level) {
    const size_t stayed = std::erase_if(highest, [&](size_t sheet) {
      checkpoint();
      return patches_of_[sheet].empty() || !std::ranges::all_of(patches_of_[sheet], [&](size_t i) {
               return Unlike(sheet, patches_[i], [&](size_t other) { return other == level; })
                   .has_value();
             });
    });
    if (stayed == 0) break;
    for (const size_t sheet : highest) ++levels_[sheet];
  }
}

std::optional<size_t> Stacking::TopOf(size_t patch) const {
  const std::vector<size_t>& sheets = patches_[patch].sheets;
  if (sheets.empty()) return std::nullopt;
  return std::ranges::max(sheets, {},
                          [&](size_t sheet) { return std::pair(levels_[sheet], sheet); });
}

std::optional<Overlap> Stacking::FindOverlap() const {
  for (size_t sheet = levels_.size(); sheet-- > 0;) {
    const size_t level = levels_[sheet];
    std::optional<Overlap> over_lower;
    bool reaches_outside = false;
    for (const size_t i : patches_of_[sheet]) {
      const Patch& patch = patches_[i];
      if (const auto peer = Unlike(sheet, patch, [&](size_t other) { return other == level; })) {
        return Overlap{sheet, *peer, patch.corner};
      }
      const auto lower = Unlike(sheet, patch, [&](size_t other) { return other < level; });
      if (lower && !over_lower) over_lower = Overlap{sheet, *lower, patch.corner};
      if (!lower) reaches_outside = true;
    }
    if (over_lower && reaches_outside) return over_lower;
  }
  return std::nullopt;
}

std::optional<Overlap> Stacking::FindBuriedOverlap() const {
  for (size_t sheet = levels_.size(); sheet-- > 0;) {
    const auto is_alike = [&](size_t other) {
      return other != sheet && materials_[other] == materials_[sheet] &&
             levels_[other] == levels_[sheet];
    };
    const auto is_buried = [&](size_t i) {
      return std::ranges::any_of(patches_[i].sheets, is_alike);
    };
    if (!std::ranges::all_of(patches_of_[sheet], is_buried)) continue;

    std::map<size_t, std::vector<size_t>> shared;  // These patches go by the sheet that displaces.
    for (const size_t i : patches_of_[sheet]) {
      for (const size_t other : patches_[i].sheets) {
        if (materials_[other] == materials_[sheet] || levels_[other] <= levels_[sheet]) continue;
        shared[other].push_back(i);
      }
    }
    for (const auto& [other, both] : shared) {
      if (both.size() == patches_of_[other].size()) continue;
      return Overlap{sheet, other, patches_[both.front()].corner};
    }
  }
  return std::nullopt;
}

}  // namespace mechc::custom
