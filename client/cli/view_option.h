// Reads the short forms of `--view`. The server checks the view itself.
#pragma once

#include <string>

#include <google/protobuf/struct.pb.h>

namespace mechc::cli {

// The text is a word, a direction X,Y,Z, a section PLANE[=OFFSET][:FROM], or any view as JSON.
// Throws Failure if a number or the JSON cannot be read.
google::protobuf::Value ParseView(const std::string& text);

}  // namespace mechc::cli
