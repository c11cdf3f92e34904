#pragma once

#include "core/section/member.h"

// A composite member is made of its section's materials, and not of one that the request names.
namespace mechc {

// For a composite, this gives the extrusion the mean density and no modulus. It rejects a material
// with no density, and each option that would have no effect. Any other section changes nothing.
void TakeMaterialFrom(const Section& section, const MemberOptions& options, Extrusion& extrusion,
                      Rejection& rejection);

}  // namespace mechc
