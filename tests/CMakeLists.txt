find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# That these link with neither gRPC nor protobuf shows that the core needs neither.
add_library(test_support unit/support.cc)
target_link_libraries(test_support PUBLIC mechc_export mechc_section fmt::fmt GTest::gtest)

# The tests that need OpenCASCADE.
set(kernel_tests unit/measures_test.cc
  unit/blend_checks_test.cc unit/part_checks_test.cc unit/query_test.cc unit/quick_checks_test.cc
  unit/step_file_test.cc)

# Several programs, since each fuzzer has the same entry point.
add_executable(unit_tests fuzz/expression_fuzzer.cc)
add_sources(unit_tests unit/*_test.cc ALONE unit/lowering_test.cc unit/rejection_test.cc
  EXCEPT unit/custom_test.cc unit/drawing_test.cc ${kernel_tests})
target_link_libraries(unit_tests PRIVATE mechc_histogram mechc_step nlohmann_json::nlohmann_json)
add_executable(custom_tests fuzz/custom_fuzzer.cc unit/custom_test.cc)
foreach(tests unit_tests custom_tests)
  target_link_libraries(${tests} PRIVATE mechc_analysis mechc_intent test_support GTest::gmock_main)
  gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endforeach()

add_executable(drawing_tests fuzz/drawing_fuzzer.cc unit/drawing_test.cc)
target_link_libraries(drawing_tests PRIVATE mechc_drawing fmt::fmt GTest::gtest_main)
gtest_discover_tests(drawing_tests DISCOVERY_MODE PRE_TEST)

add_executable(part_checks_tests ${kernel_tests})
target_link_libraries(part_checks_tests PRIVATE mechc_kernel GTest::gtest_main)
# OpenCASCADE never frees what it makes at its start.
gtest_discover_tests(part_checks_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

optimize_less(-O1 test_support unit_tests custom_tests drawing_tests part_checks_tests)

add_library(file_faults MODULE service/file_faults.cc)
# Python preloads this too, and cannot take a sanitizer's runtime with it.
set_target_properties(file_faults PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
add_library(slow_requests MODULE service/slow_requests.cc)

add_executable(section_bench EXCLUDE_FROM_ALL bench/section_bench.cc)
target_link_libraries(section_bench PRIVATE mechc_export mechc_section benchmark::benchmark)
add_executable(bare_server EXCLUDE_FROM_ALL bench/bare_server.cc)
target_link_libraries(bare_server PRIVATE mechc_proto absl::synchronization)

if(MECHC_FUZZ)
  add_executable(expression_fuzzer fuzz/expression_fuzzer.cc)
  target_link_libraries(expression_fuzzer PRIVATE mechc_intent)
  add_executable(custom_fuzzer fuzz/custom_fuzzer.cc)
  target_link_libraries(custom_fuzzer PRIVATE mechc_analysis test_support)
  add_executable(drawing_fuzzer fuzz/drawing_fuzzer.cc)
  target_link_libraries(drawing_fuzzer PRIVATE mechc_drawing)
  foreach(fuzzer expression_fuzzer custom_fuzzer drawing_fuzzer)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
