#pragma once

#include <IMeshTools_Context.hxx>

// The kernel leaves a face unmeshed if its edges seem to cross, as they do where they only touch.
// This meshes every face regardless, by Watson's method, so its result must be checked.
namespace mechc::worker {

Handle(IMeshTools_Context) WatsonMesher();

}  // namespace mechc::worker
