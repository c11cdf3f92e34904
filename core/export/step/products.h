// The entities by which AP214 names solids, gives their units and makes assemblies of them.
#pragma once

#include <functional>

#include "core/export/step/writer.h"

namespace mechc::step {

// Each call of `add_origin` must add a new placement at the origin.
void AddProducts(const Product& root, double uncertainty_mm, const std::function<Ref()>& add_origin,
                 Exchange& file);

}  // namespace mechc::step
