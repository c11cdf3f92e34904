// Checks the formats that a request asks for, and adds those files to its reply.
#pragma once

#include <vector>

#include "core/analysis/findings.h"
#include "core/picture/view_request.h"
#include "core/section/member.h"
#include "mechc/v1/geometry_service.pb.h"
#include "proto/file_formats.h"
#include "server/rpc.h"

namespace mechc::server {

using Files = google::protobuf::RepeatedPtrField<v1::File>;
using Formats = google::protobuf::RepeatedField<int>;

enum class Subject { kSection, kMember, kKeyedMember, kPart, kFrame };

struct BuiltFrame;
struct BuiltPart;

// The formats that a request asked for. Each is held once, in the order asked. A part may have
// views too.
class RequestedFiles {
 public:
  // Adds a violation for the first format that the subject cannot be written in.
  RequestedFiles(const Formats& formats, Subject subject, Rejection& rejection);

  // Takes a part's formats and its views.
  RequestedFiles(const v1::BuildPartRequest& request, Rejection& rejection);

  bool Has(v1::Format format) const;
  bool HasPictures() const { return !views_.empty() || Has(v1::FORMAT_PNG); }
  bool HasDrawings() const { return Has(v1::FORMAT_PNG) || Has(v1::FORMAT_SVG_DRAWING); }
  bool NeedsMesh() const {
    return !views_.empty() || AnyFormatHas(formats_, FileFormat::kNeedsMesh);
  }
  bool NeedsDisplayMesh() const { return AnyFormatHas(formats_, FileFormat::kNeedsDisplayMesh); }
  bool NeedsSolid() const { return AnyFormatHas(formats_, FileFormat::kHoldsSolid); }
  size_t size() const { return formats_.size() + views_.size(); }

  // Adds the files to a reply that is otherwise complete. Throws Expired at the deadline, and
  // Failed if a file cannot be written or the reply becomes too large. The pictures show any
  // `findings`.
  void Write(const Section& section, const CallContext& call, v1::BuildSectionResponse& reply,
             const std::optional<Findings>& findings = {}) const;
  // A member with keyed ends is written from its pieces, in each format that holds a solid.
  void Write(const Member& member, const CallContext& call, v1::BuildMemberResponse& reply,
             const std::optional<Findings>& findings = {}, const BuiltPart* keyed = nullptr) const;
  void Write(const BuiltFrame& frame, const CallContext& call, v1::BuildFrameResponse& reply) const;
  void Write(const BuiltPart& part, const CallContext& call, v1::BuildPartResponse& reply) const;

 private:
  // `add_files(type, files)` writes the subject in one format. The `views` come last.
  void WriteAll(const auto& add_files, const CallContext& call, auto& reply,
                Files views = {}) const;
  Files WriteViews(const BuiltPart& part, const CallContext& call) const;

  std::vector<v1::Format> formats_;
  std::vector<ViewRequest> views_;
};

}  // namespace mechc::server
