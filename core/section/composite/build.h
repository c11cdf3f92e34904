#pragma once

#include "core/section/section.h"

// This builds a custom section whose solids have materials.
//
//     figures -> levels -> pieces of one material -> levels again -> regions, and the whole shape
//
// The section's `shape` and `report` are of all its materials together, as if they were one.
namespace mechc::custom {

// The drawing must have passed step 1. docs/reference/composites.md lists the rejections.
std::optional<Section> BuildComposite(const Specification& spec, const Drawing& drawing,
                                      Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom
