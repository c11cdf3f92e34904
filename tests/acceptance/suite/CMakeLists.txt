find_package(GTest REQUIRED)
find_package(OpenSSL REQUIRED)

set(oracle ${PROJECT_SOURCE_DIR}/tests/acceptance/oracle/oracle.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${oracle})
file(READ ${oracle} oracle_text)
configure_file(oracle_text.cc.in oracle_text.cc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/oracle_text.cc
  PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# It links none of the core, so it cannot share a mistake with what it checks.
add_executable(mechc-acceptance ${CMAKE_CURRENT_BINARY_DIR}/oracle_text.cc)
add_sources(mechc-acceptance *.cc)
optimize_less(-O1 mechc-acceptance)
target_compile_definitions(mechc-acceptance PRIVATE MECHC_RELEASE="${PROJECT_VERSION}")
target_link_libraries(mechc-acceptance PRIVATE
  mechc_client mechc_proto absl::strings GTest::gtest nlohmann_json::nlohmann_json OpenSSL::Crypto)
