add_library(mechc_worker_channel io/channel.cc)
target_link_libraries(mechc_worker_channel PUBLIC mechc_cad_proto)

# Its CMake package would need every module installed, the viewer's among them.
find_path(OPENCASCADE_INCLUDE_DIR TopoDS_Shape.hxx REQUIRED PATH_SUFFIXES opencascade)

add_library(mechc_kernel)
add_sources(mechc_kernel *.cc ALONE kernel/refit.cc EXCEPT io/channel.cc allocation.cc main.cc ref_counts.cc)
optimize_less(-O2 mechc_kernel) # OpenCASCADE does the heavy work.
target_include_directories(mechc_kernel SYSTEM PUBLIC ${OPENCASCADE_INCLUDE_DIR})
target_link_libraries(mechc_kernel PUBLIC
  mechc_history mechc_rejection mechc_step mechc_worker_channel absl::flat_hash_map absl::strings fmt::fmt
  TKBO TKBool TKBRep TKFillet TKG2d TKG3d TKGeomAlgo TKGeomBase TKMath TKMesh TKOffset TKPrim TKSTEP
  TKSTEPBase TKShHealing TKTopAlgo TKXSBase TKernel)
target_link_libraries(mechc_kernel PRIVATE mechc_triangulation)

add_executable(mechc-worker allocation.cc main.cc ref_counts.cc)
target_link_libraries(mechc-worker PRIVATE mechc_kernel)
