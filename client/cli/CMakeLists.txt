find_package(PkgConfig REQUIRED)
# The prefix "re2" would cache a variable that stops gRPC from finding the same library.
pkg_check_modules(libre2 REQUIRED IMPORTED_TARGET re2)

add_executable(mechc)
add_sources(mechc *.cc ALONE json.cc quantity.cc)
optimize_less(-O1 mechc)
target_compile_definitions(mechc PRIVATE MECHC_RELEASE="${PROJECT_VERSION}")
target_link_libraries(mechc PRIVATE
  mechc_client mechc_load mechc_mark mechc_proto mechc_rejection
  absl::cleanup absl::random_random absl::strings absl::synchronization absl::time
  nlohmann_json::nlohmann_json PkgConfig::libre2)
