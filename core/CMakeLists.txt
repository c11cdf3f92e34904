# One target for each folder, so that a dependency in the wrong direction fails to link.

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
find_package(CGAL REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)

# Apart, since CGAL brings -frounding-math, which would slow the rest.
add_library(mechc_triangulation geometry/triangulation.cc)
add_library(mechc_overlay section/custom/overlay.cc)
target_link_libraries(mechc_triangulation PRIVATE CGAL::CGAL)
target_link_libraries(mechc_overlay PRIVATE mechc_geometry CGAL::CGAL)
if(MECHC_SANITIZE)
  # An arrangement's handles cast each face to a subclass that only adds methods.
  target_compile_options(mechc_overlay PRIVATE -fno-sanitize=vptr)
endif()

add_library(mechc_geometry
  geometry/arcs.cc
  geometry/distance.cc
  geometry/edge_tree.cc
  geometry/fillets.cc
  geometry/loop.cc
  geometry/moments.cc
  geometry/rounding.cc
  geometry/thickness.cc
  geometry/touching.cc)
target_link_libraries(mechc_geometry PUBLIC absl::function_ref PRIVATE absl::inlined_vector)

add_library(mechc_rejection
  rejection/limits.cc
  rejection/names.cc
  rejection/number_mistakes.cc
  rejection/rejection.cc)
target_link_libraries(mechc_rejection PRIVATE absl::strings fmt::fmt)

file(GLOB profiles CONFIGURE_DEPENDS section/profiles/*.cc)
add_library(mechc_section
  ${profiles}
  section/catalogue.cc
  section/custom/apart.cc
  section/custom/clearance.cc
  section/custom/combine.cc
  section/custom/corners.cc
  section/custom/drawing.cc
  section/custom/early_rounding.cc
  section/custom/entanglement.cc
  section/custom/figures.cc
  section/custom/finish.cc
  section/custom/fins.cc
  section/custom/gaps.cc
  section/custom/given_radii.cc
  section/custom/joints.cc
  section/custom/one_body.cc
  section/custom/ring.cc
  section/custom/sharp.cc
  section/custom/weld.cc
  section/layout.cc
  section/member.cc
  section/parameter.cc
  section/radii.cc
  section/report.cc
  section/section.cc
  section/sizes.cc
  section/specification.cc
  section/stiffness.cc
  section/walls.cc)
target_link_libraries(mechc_section PUBLIC mechc_geometry mechc_rejection PRIVATE mechc_overlay fmt::fmt)

add_library(mechc_analysis
  analysis/analysis.cc
  analysis/element.cc
  analysis/mesher.cc
  analysis/plastic.cc
  analysis/torsion.cc)
target_link_libraries(mechc_analysis PUBLIC mechc_section PRIVATE mechc_triangulation Eigen3::Eigen fmt::fmt)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lib3mf REQUIRED IMPORTED_TARGET lib3MF uuid)
add_library(mechc_export
  export/dxf.cc
  export/mesh.cc
  export/stl.cc
  export/svg.cc
  export/three_mf.cc)
target_link_libraries(mechc_export PUBLIC mechc_geometry fmt::fmt PRIVATE mechc_triangulation PkgConfig::lib3mf)

# Apart, since the command line reads marks but writes no format.
find_package(ZLIB REQUIRED)
add_library(mechc_mark export/mark.cc)
target_link_libraries(mechc_mark PUBLIC ZLIB::ZLIB PRIVATE fmt::fmt)

pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-ft)
find_file(MECHC_FONT_FILE DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts/truetype/dejavu)
add_library(mechc_picture
  picture/annotation.cc
  picture/depth_map.cc
  picture/font.cc
  picture/page_png.cc
  picture/page_svg.cc
  picture/section_drawing.cc
  picture/views.cc)
target_compile_definitions(mechc_picture PRIVATE MECHC_FONT_FILE="${MECHC_FONT_FILE}")
target_link_libraries(mechc_picture
  PUBLIC mechc_export mechc_section
  PRIVATE absl::strings Eigen3::Eigen PkgConfig::cairo)

find_package(cereal REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS history/*.cc)
add_library(mechc_history ${sources})
target_link_libraries(mechc_history PUBLIC mechc_geometry PRIVATE cereal::cereal fmt::fmt)

add_library(mechc_sketch sketch/outlines.cc)
target_link_libraries(mechc_sketch PUBLIC mechc_section)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS intent/*.cc)
add_library(mechc_intent ${sources})
target_link_libraries(mechc_intent
  PUBLIC mechc_history mechc_section
  PRIVATE mechc_sketch absl::strings fmt::fmt nlohmann_json::nlohmann_json)

file(GLOB python_files CONFIGURE_DEPENDS script/python/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${python_files})
foreach(file ${python_files})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND python_sources "{\"${name}\", R\"python(${text})python\"},\n")
endforeach()
configure_file(script/python_sources.cc.in python_sources.cc @ONLY)
add_library(mechc_script
  ${CMAKE_CURRENT_BINARY_DIR}/python_sources.cc
  script/build123d.cc
  script/nx_journal.cc
  script/nx_limits.cc
  script/part_build123d.cc
  script/part_nx_journal.cc
  script/python.cc
  script/section_code.cc)
target_link_libraries(mechc_script PUBLIC mechc_history mechc_section PRIVATE absl::strings fmt::fmt)
