cmake_minimum_required(VERSION 3.25)
project(mechc VERSION 0.1.0 LANGUAGES C CXX)

option(MECHC_BUILD_TESTS "Build the unit tests and benchmarks" ON)
option(MECHC_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-adds would make the last bits depend on the compiler's choices.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror)
add_link_options(LINKER:--as-needed)
if(MECHC_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # NDEBUG stays, since Debian's Abseil and protobuf were built with it.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  # Instrumented code makes GCC give this warning falsely. The ordinary build keeps it.
  add_compile_options(-Wno-maybe-uninitialized)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GNUInstallDirs)

add_subdirectory(core)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client/cli)
if(MECHC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

add_custom_target(programs DEPENDS mechc mechc-server)
install(TARGETS mechc mechc-server)
install(DIRECTORY proto/mechc DESTINATION ${CMAKE_INSTALL_DATADIR}/mechc/proto)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
