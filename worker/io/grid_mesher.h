#pragma once

#include <IMeshTools_Context.hxx>

// The kernel meshes a curved face with triangles that are even in length. Where the face is far
// more curved one way than the other, as a spring's is, it then refines them without end. This
// meshes a face from a grid whose cells are even in curvature. It leaves planes, cylinders and
// spheres to the kernel.
namespace mechc::worker {

Handle(IMeshTools_Context) GridMesher();

}  // namespace mechc::worker
