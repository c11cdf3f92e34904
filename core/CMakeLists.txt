# One target for each folder, so that a dependency in the wrong direction fails to link.

add_library(mechc_geometry
  geometry/distance.cc
  geometry/loop.cc
  geometry/moments.cc
  geometry/rounding.cc)
target_link_libraries(mechc_geometry PRIVATE absl::inlined_vector)

add_library(mechc_rejection
  rejection/limits.cc
  rejection/names.cc
  rejection/rejection.cc)
target_link_libraries(mechc_rejection PRIVATE absl::strings fmt::fmt)

file(GLOB profiles CONFIGURE_DEPENDS section/profiles/*.cc)
add_library(mechc_section
  ${profiles}
  section/catalogue.cc
  section/layout.cc
  section/member.cc
  section/parameter.cc
  section/radii.cc
  section/report.cc
  section/section.cc
  section/sizes.cc
  section/specification.cc
  section/walls.cc)
target_link_libraries(mechc_section PUBLIC mechc_geometry mechc_rejection PRIVATE fmt::fmt)

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
find_package(CGAL REQUIRED)
add_library(mechc_export
  export/mesh.cc
  export/stl.cc
  export/svg.cc
  export/triangulation.cc)
target_link_libraries(mechc_export PUBLIC mechc_geometry PRIVATE CGAL::CGAL fmt::fmt)
