find_package(gRPC CONFIG REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)

add_executable(mechc-server
  buffers.cc
  call.cc
  catalogue_message.cc
  cpu_limit.cc
  credentials.cc
  exchange.cc
  file_marks.cc
  file_types.cc
  files.cc
  grpc_guards.cc
  handlers.cc
  health_call.cc
  job_pool.cc
  log.cc
  main.cc
  metrics.cc
  options.cc
  part_handlers.cc
  part_messages.cc
  raw_service.cc
  reply_size.cc
  resolved_section.cc
  rpc_thread.cc
  section_handlers.cc
  section_messages.cc
  server.cc
  status.cc
  stream.cc
  worker.cc
  worker_process.cc)
target_compile_definitions(mechc-server PRIVATE MECHC_RELEASE="${PROJECT_VERSION}")
target_link_libraries(mechc-server PRIVATE
  mechc_analysis mechc_export mechc_part mechc_picture mechc_plan_codec mechc_proto mechc_script
  mechc_mark mechc_section mechc_tls mechc_worker_channel
  absl::flat_hash_map absl::flat_hash_set absl::synchronization
  CLI11::CLI11 gRPC::grpc++_reflection nlohmann_json::nlohmann_json prometheus-cpp::pull
  spdlog::spdlog)
