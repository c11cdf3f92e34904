#pragma once

#include <google/protobuf/descriptor.h>
#include <nlohmann/json_fwd.hpp>

namespace mechc::cli {

// The object with its fields spelt as in the .proto file, and those that are null left out.
// Throws Failure with the path of what does not fit the type. Protobuf's own parser gives no such
// path, and reads a null in a map as 0.
nlohmann::json Conformed(const nlohmann::json& object, const google::protobuf::Descriptor& type);

}  // namespace mechc::cli
