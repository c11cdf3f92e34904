find_package(gRPC CONFIG REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)

add_executable(mechc-server)
add_sources(mechc-server *.cc)
target_compile_definitions(mechc-server PRIVATE MECHC_RELEASE="${PROJECT_VERSION}")
target_link_libraries(mechc-server PRIVATE
  mechc_analysis mechc_export mechc_intent mechc_picture mechc_pieces mechc_proto mechc_script
  mechc_mark mechc_section mechc_step mechc_tls mechc_worker_channel
  mechc_drawing absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::synchronization
  CLI11::CLI11 gRPC::grpc++_reflection nlohmann_json::nlohmann_json prometheus-cpp::pull
  spdlog::spdlog)
