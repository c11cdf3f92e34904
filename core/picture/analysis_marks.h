#pragma once

#include "core/analysis/findings.h"
#include "core/picture/placement.h"

// The marks of an analysis on a section's drawing: the principal axes and the shear centre.
namespace mechc {

// `drawn` is the box round the section, on the page. The marks' key goes along the page's foot.
void AddAnalysisMarks(const Findings& findings, const Placement& place, const Box& drawn,
                      Page& page);

}  // namespace mechc
