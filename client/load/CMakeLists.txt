add_library(mechc_histogram histogram.cc)

add_library(mechc_load)
add_sources(mechc_load *.cc EXCEPT histogram.cc)
optimize_less(-O2 mechc_load)
target_link_libraries(mechc_load PUBLIC mechc_client mechc_histogram mechc_proto)
