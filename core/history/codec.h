#pragma once

#include <string>

#include "core/history/history.h"

// A plan as bytes, for a worker of the same release. Only what shapes the solid is kept: no
// variables, formulas or figures.
namespace mechc::part {

std::string Encode(const Plan& plan);
Plan Decode(const std::string& bytes);

}  // namespace mechc::part
