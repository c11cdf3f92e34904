#pragma once

#include "worker/flat/stack.h"

// Brings a stack's lineage up to date after a step, by the rules of naming/settling.h.
namespace mechc::worker::flat {

// If `is_reflected`, the pieces of faces get the names that they have in the mirror image.
void Settle(Stack& stack, bool is_reflected);

}  // namespace mechc::worker::flat
