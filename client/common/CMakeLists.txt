add_library(mechc_client channel.cc failure.cc rejection.cc)
target_link_libraries(mechc_client
  PUBLIC mechc_proto CLI11::CLI11 fmt::fmt
  PRIVATE mechc_rejection mechc_tls absl::status absl::time)
