find_package(OpenSSL REQUIRED)

add_library(mechc_tls pem.cc)
target_link_libraries(mechc_tls PRIVATE fmt::fmt OpenSSL::SSL)
