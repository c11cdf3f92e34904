// Tells which solids STEP states so fully that a reader has nothing to fit, to mend or to choose.
// Their files need not be read back, which would often take longer than building them.
#pragma once

#include <TopoDS_Face.hxx>

namespace mechc::worker {

// Returns false where a reader has the pcurves in closed form: on a plane, on a cylinder that has
// only lines and circles, and on a round face that lies between two parallels and two meridians.
bool NeedsPcurves(const TopoDS_Face& face);

// The answer holds for a file that gives pcurves to just the faces that need them.
bool IsExactInStep(const TopoDS_Shape& solids);

}  // namespace mechc::worker
