add_library(mechc_worker_channel channel.cc)
target_link_libraries(mechc_worker_channel PUBLIC mechc_cad_proto)

# Its CMake package would need every module installed, the viewer's among them.
find_path(OPENCASCADE_INCLUDE_DIR TopoDS_Shape.hxx REQUIRED PATH_SUFFIXES opencascade)

add_library(mechc_kernel
  part/blend.cc
  part/blend_faces.cc
  part/body.cc
  part/booleans.cc
  part/contours.cc
  part/edges.cc
  part/extent.cc
  part/gaps.cc
  part/holes.cc
  part/idle_steps.cc
  part/integrals.cc
  part/job.cc
  part/loft.cc
  part/mesh.cc
  part/notices.cc
  part/order.cc
  part/part_step.cc
  part/patterns.cc
  part/probe.cc
  part/refit.cc
  part/regions.cc
  part/report.cc
  part/search.cc
  part/shapes.cc
  part/shell.cc
  part/solids.cc
  part/steps.cc
  part/surfaces.cc
  part/true_blend.cc
  part/validity.cc
  part/walls.cc
  part/warnings.cc
  prism.cc
  step.cc
  wire.cc)
target_include_directories(mechc_kernel SYSTEM PUBLIC ${OPENCASCADE_INCLUDE_DIR})
target_link_libraries(mechc_kernel PUBLIC
  mechc_plan_codec mechc_rejection mechc_worker_channel absl::strings fmt::fmt
  TKBO TKBool TKBRep TKFillet TKG2d TKG3d TKGeomAlgo TKGeomBase TKMath TKMesh TKOffset TKPrim TKSTEP
  TKSTEPBase TKShHealing TKTopAlgo TKXSBase TKernel)

add_executable(mechc-worker main.cc)
target_link_libraries(mechc-worker PRIVATE mechc_kernel)
