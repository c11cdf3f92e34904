#pragma once

#include <vector>

#include "core/section/member.h"
#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

using Files = google::protobuf::RepeatedPtrField<v1::File>;
using Formats = google::protobuf::RepeatedField<int>;

enum class Subject { kSection, kMember, kPart };

struct FileType;
struct BuiltPart;

// The types of file that a request asked for: each once, in the order asked.
class RequestedFiles {
 public:
  // Rejects the formats that the subject cannot be written in.
  RequestedFiles(const Formats& formats, Subject subject, Rejection& rejection);

  bool Has(v1::Format format) const;
  bool NeedsMesh() const {
    return Has(v1::FORMAT_STL) || Has(v1::FORMAT_3MF) || Has(v1::FORMAT_PNG);
  }
  size_t size() const { return types_.size(); }

  // Each adds the files to a reply that is otherwise complete. It may throw Expired, or Failed, as
  // it does if they make the reply too large.
  void Write(const Section& section, const CallContext& call,
             v1::BuildSectionResponse& reply) const;
  void Write(const Member& member, const CallContext& call, v1::BuildMemberResponse& reply) const;
  void Write(const BuiltPart& part, const CallContext& call, v1::BuildPartResponse& reply) const;

 private:
  // `add_files(type, files)` writes the subject in one format.
  void WriteAll(const auto& add_files, const CallContext& call, auto& reply) const;

  std::vector<const FileType*> types_;
};

}  // namespace mechc::server
