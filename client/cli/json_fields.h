// Copies parsed JSON into a protobuf message, field by field. Protobuf's own JSON parser is not
// used, because it gives no path for a wrong value, and it reads a null in a map as 0.
#pragma once

#include <google/protobuf/message.h>
#include <nlohmann/json_fwd.hpp>

namespace mechc::cli {

// A field's name may have any spelling that SameName accepts, and a null counts as left out. Throws
// Failure with the path of a value that does not fit its field.
void FillMessage(const nlohmann::json& object, google::protobuf::Message& message);

}  // namespace mechc::cli
