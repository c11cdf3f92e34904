#pragma once

#include <string>

#include <google/protobuf/message.h>

// Protobuf's JSON form, with fields named as in the .proto files.
namespace mechc::cli {

// Reads a file, or standard input for "-". Throws Failure, with the cause and its place. The
// file may hold just the value of the message's `lone_field`.
void ReadJson(const std::string& path, google::protobuf::Message& message,
              const std::string& lone_field = "");

// Zeros are printed and maps are sorted.
void PrintJson(const google::protobuf::Message& message);

}  // namespace mechc::cli
