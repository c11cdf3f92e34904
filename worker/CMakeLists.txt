add_library(mechc_worker_channel channel.cc)
target_link_libraries(mechc_worker_channel PUBLIC mechc_cad_proto)

# Its CMake package would need every module installed, the viewer's among them.
find_path(OPENCASCADE_INCLUDE_DIR TopoDS_Shape.hxx REQUIRED PATH_SUFFIXES opencascade)

add_executable(mechc-worker
  main.cc
  part/blend.cc
  part/body.cc
  part/booleans.cc
  part/edges.cc
  part/extent.cc
  part/holes.cc
  part/idle_steps.cc
  part/job.cc
  part/mesh.cc
  part/notices.cc
  part/order.cc
  part/part_step.cc
  part/patterns.cc
  part/probe.cc
  part/regions.cc
  part/report.cc
  part/search.cc
  part/shapes.cc
  part/shell.cc
  part/solids.cc
  part/steps.cc
  part/validity.cc
  part/walls.cc
  part/warnings.cc
  prism.cc
  step.cc
  wire.cc)
target_include_directories(mechc-worker SYSTEM PRIVATE ${OPENCASCADE_INCLUDE_DIR})
target_link_libraries(mechc-worker PRIVATE
  mechc_plan_codec mechc_rejection mechc_worker_channel absl::strings fmt::fmt
  TKBO TKBRep TKFillet TKG2d TKG3d TKGeomBase TKMath TKMesh TKOffset TKPrim TKSTEP TKSTEPBase TKShHealing
  TKTopAlgo TKXSBase TKernel)
