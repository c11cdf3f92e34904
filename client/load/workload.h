// Draws the random requests of a load test. Every request has numbers of its own, so no cache can
// answer it.
#pragma once

#include <array>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::load {

struct Kind {
  enum Id { kSection, kMember, kBatch, kAnalysis, kStl, kStep, kPart, kStream, kFrame };

  Id id;
  std::string_view name;
  std::string_view method;
};

inline constexpr auto kKinds = std::to_array<Kind>({
    {Kind::kSection, "section", "BuildSection"},
    {Kind::kMember, "member", "BuildMember"},
    {Kind::kBatch, "batch", "BatchBuildSections"},
    {Kind::kAnalysis, "analysis", "BuildSection"},
    {Kind::kStl, "stl", "BuildMember"},
    {Kind::kStep, "step", "BuildMember"},
    {Kind::kPart, "part", "BuildPart"},
    {Kind::kStream, "stream", "StreamSections"},
    {Kind::kFrame, "frame", "BuildFrame"},
});

struct Mix {
  std::vector<double> kind_weights;  // There is one weight for each of kKinds.
  std::vector<v1::Profile> profiles;
  std::vector<double> profile_weights;
  double flawed_share =
      0;  // The share of sections, parts and frames that are made wrong on purpose.
  double checked_share = 0;
  int batch_size = 0;
};

// A request, and what to expect of its reply.
struct TestCase {
  const Kind* kind = nullptr;
  google::protobuf::Message* request = nullptr;
  // For each section, or the one part or frame: the parameter that must be rejected, or nothing.
  std::vector<std::string_view> flaws;
  bool is_checked = false;

  // A flawed section in a batch or a stream does not fail its call.
  bool MustBeRejected() const {
    return kind->id != Kind::kBatch && kind->id != Kind::kStream && !flaws.front().empty();
  }
};

// The same seed and stream give the same requests.
class Workload {
 public:
  // The mix must outlive the workload and the requests that it draws.
  Workload(const Mix& mix, uint32_t seed, uint32_t stream);

  const Kind& DrawKind();
  TestCase Draw(google::protobuf::Arena& arena);

 private:
  const v1::Profile& FillSoundly(v1::Section& section);

  // Each Fill returns the parameter that it made wrong, or an empty string.
  std::string_view Fill(v1::Section& section);
  std::string_view Fill(v1::Intent& intent);
  std::string_view Fill(v1::Frame& frame);

  double Between(double least, double most);
  bool Happens(double share) { return Between(0, 1) < share; }

  const Mix& mix_;
  std::mt19937_64 random_;
  std::discrete_distribution<size_t> kind_;
  std::discrete_distribution<size_t> profile_;
  std::array<bool, kKinds.size()> has_been_checked_{};
};

}  // namespace mechc::load
