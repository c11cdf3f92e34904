find_package(PkgConfig REQUIRED)
# The prefix "re2" would cache a variable that stops gRPC from finding the same library.
pkg_check_modules(libre2 REQUIRED IMPORTED_TARGET re2)

add_executable(mechc
  build_command.cc
  catalogue.cc
  command_line.cc
  connection.cc
  destination.cc
  figure.cc
  health_command.cc
  held_signals.cc
  json.cc
  json_fields.cc
  json_mistakes.cc
  load/mix.cc
  load/options.cc
  load/report.cc
  load_command.cc
  main.cc
  output_files.cc
  part_command.cc
  private_server.cc
  profiles_command.cc
  quantity.cc
  report_tables.cc
  requests.cc
  staged_file.cc
  status_line.cc
  sweep/batches.cc
  sweep/beam.cc
  sweep/csv.cc
  sweep/files.cc
  sweep/goal.cc
  sweep/leaders.cc
  sweep/plan.cc
  sweep/plot.cc
  sweep/progress.cc
  sweep/report.cc
  sweep/run.cc
  sweep/search.cc
  sweep/support.cc
  sweep/tally.cc
  sweep/turn.cc
  sweep/values.cc
  sweep_command.cc
  table.cc)
target_compile_definitions(mechc PRIVATE MECHC_RELEASE="${PROJECT_VERSION}")
target_link_libraries(mechc PRIVATE
  mechc_client mechc_load mechc_mark mechc_proto mechc_rejection
  absl::cleanup absl::random_random absl::strings absl::synchronization absl::time
  nlohmann_json::nlohmann_json PkgConfig::libre2)
