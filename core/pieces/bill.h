#pragma once

#include <string>

#include "core/pieces/kit.h"

// The bill of materials.
namespace mechc::pieces {

// Returns a CSV file with a row for each piece, cut and item of hardware. No cell has a line break,
// and the last column is left empty for the file's mark.
std::string WriteBill(const Kit& kit);

}  // namespace mechc::pieces
