find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_path(GOOGLE_RPC_PROTO_DIR google/rpc/status.proto REQUIRED
  PATHS /usr/share/gocode/src/github.com/gogo/googleapis)
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto REQUIRED PATHS /usr/share/grpc-proto)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB our_protos CONFIGURE_DEPENDS mechc/v1/*.proto)
list(TRANSFORM our_protos REPLACE "^.*/mechc/v1/" "mechc/v1/" OUTPUT_VARIABLE messages)
list(APPEND messages
  google/rpc/error_details.proto google/rpc/status.proto grpc/health/v1/health.proto)
set(services mechc/v1/geometry_service.proto grpc/health/v1/health.proto)
list(TRANSFORM messages REPLACE "proto$" "pb.cc" OUTPUT_VARIABLE message_sources)
list(TRANSFORM services REPLACE "proto$" "grpc.pb.cc" OUTPUT_VARIABLE service_sources)

# With the headers, or an incremental build would leave what includes them stale.
set(outputs ${message_sources} ${service_sources} cad/v1/job.pb.cc)
list(TRANSFORM outputs REPLACE "cc$" "h" OUTPUT_VARIABLE headers)

set(protoc protobuf::protoc
  -I${CMAKE_CURRENT_SOURCE_DIR} -I${GOOGLE_RPC_PROTO_DIR} -I${GRPC_PROTO_DIR})
add_custom_command(
  OUTPUT ${outputs} ${headers}
  COMMAND ${protoc} --cpp_out=${generated} ${messages} cad/v1/job.proto
  COMMAND ${protoc} --grpc_out=${generated}
    --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${services}
  DEPENDS ${our_protos} cad/v1/job.proto
  VERBATIM)

# What the server and its workers say to each other, with no gRPC.
set(worker_sources cad/v1/job.pb.cc
  mechc/v1/mesh.pb.cc mechc/v1/outline.pb.cc mechc/v1/part_report.pb.cc mechc/v1/progress.pb.cc)
add_library(mechc_cad_proto ${worker_sources})
target_link_libraries(mechc_cad_proto PUBLIC protobuf::libprotobuf)

# Objects, not an archive: the server finds its services by name, and reflection any message.
list(REMOVE_ITEM message_sources ${worker_sources})
add_library(mechc_proto OBJECT ${message_sources} ${service_sources})
target_link_libraries(mechc_proto PUBLIC mechc_cad_proto gRPC::grpc++)

# protoc gives the same two static names to every file. A unity build needs them to differ.
set(unique_names [[
#define MECHC_JOIN_(a, b) a##b
#define MECHC_JOIN(a, b) MECHC_JOIN_(a, b)
#define schemas MECHC_JOIN(schemas_, MECHC_FILE_ID)
#define file_default_instances MECHC_JOIN(file_default_instances_, MECHC_FILE_ID)]])
foreach(target mechc_cad_proto mechc_proto)
  target_include_directories(${target} SYSTEM PUBLIC ${generated})
  target_compile_options(${target} PRIVATE -w)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_UNIQUE_ID MECHC_FILE_ID UNITY_BUILD_CODE_BEFORE_INCLUDE "${unique_names}")
endforeach()
