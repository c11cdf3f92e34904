#pragma once

#include "core/picture/page.h"
#include "core/section/member.h"

// The dimensioned drawing of a section, to a stated scale. It shows the straps, overall sizes,
// channel size, radii and centroid, beside a table of the parameters and figures.
namespace mechc {

Page DrawSection(const Section& section);

// A member's heading also gives its length and its number of pieces.
Page DrawSection(const Member& member);

}  // namespace mechc
