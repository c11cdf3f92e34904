#pragma once

#include <TopoDS_Shape.hxx>

namespace mechc::worker {

// The same solids with the same faces, both sorted by where they lie. The kernel lists some in the
// order of their addresses, which would change a part's files from one call to the next.
TopoDS_Shape InOrder(const TopoDS_Shape& solids);

}  // namespace mechc::worker
