#pragma once

#include "core/section/specification.h"

namespace mechc {

// Step 2 of checking: fills in the sizes that were left out, and rejects all that are below their
// smallest value. One that depends on a rejected size is judged with that size at its smallest.
void ResolveSizes(Specification& spec, Rejection& rejection);

}  // namespace mechc
