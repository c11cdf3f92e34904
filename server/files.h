#pragma once

#include <vector>

#include "core/section/member.h"
#include "mechc/v1/file.pb.h"
#include "server/rpc.h"

namespace mechc::server {

using Files = google::protobuf::RepeatedPtrField<v1::File>;
using Formats = google::protobuf::RepeatedField<int>;

enum class Subject { kSection, kMember, kPart };

struct FileType;
struct MadePart;

// What to ask for less of, with the bytes that each format took.
std::string AdviceOn(const Files& files);

// The types of file that a request asked for: each once, in the order asked.
class FileOrder {
 public:
  // Rejects the formats that the subject cannot be written in.
  FileOrder(const Formats& formats, Subject subject, Rejection& rejection);

  bool Has(v1::Format format) const;
  size_t size() const { return types_.size(); }

  // Each may throw Expired or Failed.
  void Write(const Section& section, const CallContext& call, Files& files) const;
  void Write(const Member& member, const CallContext& call, Files& files) const;
  void Write(const MadePart& part, const CallContext& call, Files& files) const;

 private:
  std::vector<const FileType*> types_;
};

}  // namespace mechc::server
