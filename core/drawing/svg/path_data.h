#pragma once

#include "core/drawing/curves.h"
#include "core/drawing/svg/xml.h"

namespace mechc::drawing {

// Returns the subpaths in a path's `d`, as SVG++ reads them. If `closes_all`, each ends where it
// starts, as a fill does.
std::vector<Trace> SubpathsOf(const Element& path, bool closes_all);

}  // namespace mechc::drawing
