add_library(mechc_client)
add_sources(mechc_client *.cc)
optimize_less(-O1 mechc_client)
target_link_libraries(mechc_client
  PUBLIC mechc_proto CLI11::CLI11 fmt::fmt
  PRIVATE mechc_rejection mechc_tls absl::status absl::time)
