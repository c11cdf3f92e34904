#pragma once

#include "core/intent/params.h"

namespace mechc::part {

// The words that select edges, besides the directions.
std::vector<std::string_view> SelectorWords();

// From the param "edges".
Selector ReadSelector(Params& params);

}  // namespace mechc::part
