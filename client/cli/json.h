// Reads requests from JSON files and prints responses as JSON. Both use protobuf's JSON form, with
// fields named as in the .proto files.
#pragma once

#include <memory>
#include <string>

#include <google/protobuf/message.h>
#include <nlohmann/json_fwd.hpp>

namespace mechc::cli {

// A JSON file, which is parsed once. Its functions throw Failure, with the cause and its place.
class JsonFile {
 public:
  // The path "-" means standard input.
  explicit JsonFile(const std::string& path);
  // Takes text that was typed. Messages call it `source`.
  JsonFile(std::string source, const std::string& text);

  // Whether the outermost object has this field, in any spelling that SameName accepts.
  bool Sets(const std::string& field) const;
  bool SetsAFieldOf(const google::protobuf::Message& message) const;

  std::string Text() const;
  void Fill(google::protobuf::Message& message) const;

 private:
  std::string source_;
  std::shared_ptr<const nlohmann::json> json_;
};

// Prints the message on stdout, with its zero fields included and its maps sorted.
void PrintJson(const google::protobuf::Message& message);

}  // namespace mechc::cli
