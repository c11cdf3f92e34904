#pragma once

#include "core/intent/params.h"

// Reads a caller's selectors into queries.
namespace mechc::part {

// Returns the words that select edges, other than the directions.
std::vector<std::string_view> SelectorWords();

// Reads the param "edges".
EdgeQuery ReadEdges(Params& params);

}  // namespace mechc::part
