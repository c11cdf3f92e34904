#pragma once

#include <optional>

#include "core/section/composite.h"
#include "core/section/custom/sharp.h"
#include "core/section/report.h"
#include "core/section/shape.h"
#include "core/section/specification.h"

// This is the entry point of the section core. A Section exists only if it passed every check.
namespace mechc {

struct Section {
  Specification resolved;  // It has every value filled in.
  std::vector<Channel> channels;
  Shape shape;
  Report report;
  std::optional<custom::SharpShape> sharp{};  // Only a custom section has this, for its scripts.
  std::vector<Region> regions{};              // Only a composite has these, one for each material.
};

// Checks a request in four steps, and stops at the first that finds a fault: names and ranges,
// sizes, the corner radius, the fillet. Faults already in `rejection` count as the first step's.
// After that step a custom section has steps of its own, which docs/reference/custom.md lists.
std::optional<Section> BuildSection(const SectionRequest& request, Rejection& rejection,
                                    const Checkpoint& checkpoint = NeverStop);

}  // namespace mechc
