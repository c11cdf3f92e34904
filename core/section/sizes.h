#pragma once

#include "core/section/specification.h"

// This is step 2 of checking a section: its sizes must leave room for its straps, bore and limbs.
namespace mechc {

// Fills in the sizes that were left out, and rejects all that are below their smallest value. A
// size that depends on a rejected one is checked with that one at its smallest.
void ResolveSizes(Specification& spec, Rejection& rejection);

}  // namespace mechc
