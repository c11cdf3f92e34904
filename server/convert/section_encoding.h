// Writes the parts of a reply that every section has. `field` is the part's number in that reply.
#pragma once

#include "core/section/section.h"
#include "server/convert/encoding.h"

namespace mechc::server {

void EncodeResolved(int field, const Specification& resolved, Wire& wire);  // With no `custom`.
// Writes the name of each parameter that the caller left out and that took a default.
void EncodeDefaulted(int field, const Specification& resolved, Wire& wire);
void EncodeReport(int field, const Report& report, Wire& wire);
void EncodeOutline(int field, const Shape& shape, Wire& wire);

}  // namespace mechc::server
