set(service_config_file ${PROJECT_SOURCE_DIR}/deploy/service-config.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${service_config_file})
file(READ ${service_config_file} service_config)
configure_file(service_config.h.in service_config.h @ONLY)

add_library(mechc_client)
target_include_directories(mechc_client PRIVATE ${PROJECT_BINARY_DIR})
add_sources(mechc_client *.cc)
optimize_less(-O1 mechc_client)
target_link_libraries(mechc_client
  PUBLIC mechc_proto CLI11::CLI11 fmt::fmt
  PRIVATE mechc_rejection mechc_tls absl::status absl::time)
