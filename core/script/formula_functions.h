#pragma once

// The calls and the powers in formulas, which Number spells as in `_sqrt({0}) ** 3`.

#include <string>
#include <string_view>

namespace mechc::python {

// Returns the Python that defines the functions that these formulas call. It is empty if they call
// none.
std::string FunctionsIn(std::string_view formulas);

// Returns whether a parameter is among the arguments of a call, or the operands of a power.
bool HasParameterInCallOrPower(std::string_view formula);

}  // namespace mechc::python
