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

add_library(mechc_geometry)
add_sources(mechc_geometry geometry/*.cc EXCEPT geometry/triangulation.cc)
target_link_libraries(mechc_geometry PUBLIC absl::function_ref PRIVATE absl::inlined_vector)

add_library(mechc_rejection)
add_sources(mechc_rejection rejection/*.cc)
target_link_libraries(mechc_rejection PRIVATE absl::strings fmt::fmt)

file(GLOB table_files CONFIGURE_DEPENDS section/standard/tables/*.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table_files})
foreach(file ${table_files})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND shape_tables "{\"${name}\", R\"csv(${text})csv\"},\n")
endforeach()
configure_file(section/standard/tables.cc.in shape_tables.cc @ONLY)
add_library(mechc_section ${CMAKE_CURRENT_BINARY_DIR}/shape_tables.cc)
# The profiles all use the same private names, so each is compiled by itself.
file(GLOB profiles CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} section/profiles/*.cc)
add_sources(mechc_section section/*.cc ALONE ${profiles} EXCEPT section/custom/overlay.cc)
target_link_libraries(mechc_section PUBLIC mechc_geometry mechc_rejection PRIVATE mechc_overlay absl::strings fmt::fmt)

add_library(mechc_analysis)
add_sources(mechc_analysis analysis/*.cc)
target_link_libraries(mechc_analysis PUBLIC mechc_section PRIVATE mechc_triangulation Eigen3::Eigen fmt::fmt)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lib3mf REQUIRED IMPORTED_TARGET lib3MF uuid)
file(GLOB step_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} export/step/*.cc)
add_library(mechc_export)
add_sources(mechc_export export/*.cc EXCEPT export/mark.cc ${step_sources})
target_link_libraries(mechc_export PUBLIC mechc_geometry fmt::fmt 
  PRIVATE absl::strings mechc_triangulation nlohmann_json::nlohmann_json PkgConfig::lib3mf)

# Apart, since the command line reads marks but writes no format.
find_package(ZLIB REQUIRED)
add_library(mechc_mark export/mark.cc)
target_link_libraries(mechc_mark PUBLIC ZLIB::ZLIB PRIVATE fmt::fmt)

# Apart, since the worker writes STEP but no other format.
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
add_library(mechc_step)
add_sources(mechc_step export/step/*.cc)
target_link_libraries(mechc_step PUBLIC mechc_geometry PRIVATE fmt::fmt PkgConfig::utf8proc)

pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
find_file(MECHC_FONT_FILE DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts/truetype/dejavu)
add_library(mechc_font)
add_sources(mechc_font font/*.cc)
target_compile_definitions(mechc_font PRIVATE MECHC_FONT_FILE="${MECHC_FONT_FILE}")
target_link_libraries(mechc_font PUBLIC mechc_geometry PkgConfig::freetype PRIVATE PkgConfig::utf8proc)

pkg_check_modules(dxflib REQUIRED IMPORTED_TARGET dxflib)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
add_library(mechc_drawing)
add_sources(mechc_drawing drawing/*.cc ALONE drawing/svg/path_data.cc)
optimize_less(-O1 mechc_drawing)
target_link_libraries(mechc_drawing PUBLIC mechc_section
  PRIVATE absl::strings fmt::fmt PkgConfig::dxflib PkgConfig::expat PkgConfig::utf8proc)

pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-ft)
add_library(mechc_picture)
add_sources(mechc_picture picture/*.cc ALONE picture/section_drawing.cc)
target_link_libraries(mechc_picture
  PUBLIC mechc_export mechc_pieces mechc_section
  PRIVATE mechc_font absl::strings Eigen3::Eigen PkgConfig::cairo)

find_package(cereal REQUIRED)
find_package(OpenSSL REQUIRED)
add_library(mechc_history)
add_sources(mechc_history history/*.cc)
target_link_libraries(mechc_history PUBLIC mechc_geometry mechc_rejection
  PRIVATE absl::strings cereal::cereal fmt::fmt OpenSSL::Crypto)

add_library(mechc_sketch)
add_sources(mechc_sketch sketch/*.cc)
target_link_libraries(mechc_sketch PUBLIC mechc_history mechc_section PRIVATE fmt::fmt)

add_library(mechc_intent)
add_sources(mechc_intent intent/*.cc)
optimize_less(-O1 mechc_intent mechc_history) # Most of this is tables, and none of it is hot.
target_link_libraries(mechc_intent
  PUBLIC mechc_history mechc_section
  PRIVATE mechc_drawing mechc_font mechc_sketch absl::strings fmt::fmt nlohmann_json::nlohmann_json)

file(GLOB_RECURSE python_files CONFIGURE_DEPENDS script/python/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${python_files})
foreach(file ${python_files})
  string(REGEX REPLACE "^.*/script/python/(.*)\\.py$" "\\1" name ${file})
  file(READ ${file} text)
  string(APPEND python_sources "{\"${name}\", R\"python(${text})python\"},\n")
endforeach()
configure_file(script/python_sources.cc.in python_sources.cc @ONLY)
add_library(mechc_script ${CMAKE_CURRENT_BINARY_DIR}/python_sources.cc)
add_sources(mechc_script script/*.cc ALONE script/part_journal.cc script/part_script.cc)
target_link_libraries(mechc_script PUBLIC mechc_history mechc_section PRIVATE absl::strings fmt::fmt)

add_library(mechc_frame)
add_sources(mechc_frame frame/*.cc)
target_link_libraries(mechc_frame
  PUBLIC mechc_analysis mechc_history PRIVATE absl::strings Eigen3::Eigen fmt::fmt)

add_library(mechc_pieces)
add_sources(mechc_pieces pieces/*.cc)
optimize_less(-O2 mechc_pieces)
target_link_libraries(mechc_pieces
  PUBLIC mechc_frame PRIVATE mechc_font mechc_sketch absl::strings Eigen3::Eigen fmt::fmt)
