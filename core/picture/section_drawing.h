#pragma once

#include "core/analysis/findings.h"
#include "core/picture/page.h"
#include "core/section/member.h"

// The dimensioned drawing of a section, to a stated scale. It shows the straps, overall sizes,
// channel size, radii and centroid, beside a table of the parameters and figures. With findings,
// it shows the principal axes and the shear centre too. A composite's materials have a colour each.
namespace mechc {

Page DrawSection(const Section& section, const std::optional<Findings>& findings = {});

// A member's heading also gives its length and its number of pieces.
Page DrawSection(const Member& member, const std::optional<Findings>& findings = {});

}  // namespace mechc
