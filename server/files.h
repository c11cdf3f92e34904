#pragma once

#include <vector>

#include "core/section/member.h"
#include "mechc/v1/file.pb.h"

namespace mechc::server {

using Files = google::protobuf::RepeatedPtrField<v1::File>;

enum class Subject { kSection, kMember };

struct FileType;

// The types of file that a request asked for: each once, in the order asked.
class FileOrder {
 public:
  // Rejects the formats that the subject cannot be written in.
  FileOrder(const google::protobuf::RepeatedField<int>& formats, Subject subject,
            Rejection& rejection);

  void Write(const Section& section, Files& files) const;
  void Write(const Member& member, Files& files) const;

 private:
  std::vector<const FileType*> types_;
};

}  // namespace mechc::server
