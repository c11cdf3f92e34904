# Functions that give a target its sources and keep its build short.

# add_sources(TARGET GLOB... [ALONE FILE...] [EXCEPT FILE...])
#
# Adds the files that match, in subfolders too. In a unity build, the files of one folder are
# compiled as one translation unit, so that their headers are read once. A name in an anonymous
# namespace must therefore be unique in its folder. A file listed after ALONE is compiled by itself.
function(add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ALONE;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    ${arg_UNPARSED_ARGUMENTS})
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  list(REMOVE_ITEM sources ${arg_ALONE})
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# optimize_less(LEVEL TARGET...)
#
# Replaces a release build's -O3 with a level that compiles sooner, for code that is not hot.
function(optimize_less level)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
    foreach(target ${ARGN})
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
    endforeach()
  endif()
endfunction()
