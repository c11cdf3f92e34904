#pragma once

#include "core/section/composite.h"
#include "core/section/custom/drawing.h"

// This checks the materials of a drawing, and finds the one that each solid names.
namespace mechc::custom {

inline constexpr size_t kMostMaterials = 32;

struct Materials {
  std::vector<SolidMaterial> used{};  // They are in the order of their first use.
  std::vector<size_t> of_figure{};    // These are positions in `used`. A void's means nothing.
};

// This belongs to step 1 of checking a section. The result is of no use if a fault was added.
Materials MaterialsOf(const Drawing& drawing, Rejection& rejection);

}  // namespace mechc::custom
