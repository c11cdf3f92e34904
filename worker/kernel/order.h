#pragma once

#include <TopoDS_Shape.hxx>

// This makes a part's files reproducible. The kernel lists some shapes in the order of their memory
// addresses, which would change the files from one call to the next.
namespace mechc::worker {

class AnalyticFaces;

// Returns the same solids with the same faces, both sorted by position.
TopoDS_Shape InOrder(const TopoDS_Shape& solids);
TopoDS_Shape InOrder(const TopoDS_Shape& solids, AnalyticFaces& analytic);

// Returns a key to sort by, in which values that differ only by rounding noise are equal.
double Coarse(double value);

}  // namespace mechc::worker
