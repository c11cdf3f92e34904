#pragma once

#include "worker/query/body.h"

// Brings a body's lineage up to date after an operation.
namespace mechc::worker {

// Gives each piece of a face that was split an id of its own, and the face's id to none of them.
// A piece gets the same id whether or not later steps shared the boolean that split it.
void NamePieces(Body& body);

// Does that, notes which faces were changed by those that have arrived, and counts those as
// settled.
void Settle(Body& body);

}  // namespace mechc::worker
