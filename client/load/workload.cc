#include "client/load/workload.h"

#include <utility>

namespace mechc::load {
namespace {

std::mt19937_64 Seeded(uint32_t seed, uint32_t stream) {
  std::seed_seq both{seed, stream};
  return std::mt19937_64(both);
}

template <typename Request>
Request& NewRequest(TestCase& test, google::protobuf::Arena& arena) {
  auto* request = google::protobuf::Arena::CreateMessage<Request>(&arena);
  test.request = request;
  return *request;
}

}  // namespace

Workload::Workload(const Mix& mix, uint32_t seed, uint32_t stream)
    : mix_(mix),
      random_(Seeded(seed, stream)),
      kind_(mix.kind_weights.begin(), mix.kind_weights.end()),
      profile_(mix.profile_weights.begin(), mix.profile_weights.end()) {}

const Kind& Workload::DrawKind() { return kKinds[kind_(random_)]; }

TestCase Workload::Draw(google::protobuf::Arena& arena) {
  TestCase test{.kind = &DrawKind(), .flaws = {}};
  const Kind::Id kind = test.kind->id;
  switch (kind) {
    case Kind::kSection:
    case Kind::kAnalysis: {
      auto& request = NewRequest<v1::BuildSectionRequest>(test, arena);
      test.flaws.push_back(Fill(*request.mutable_section()));
      request.set_analyze(kind == Kind::kAnalysis);
      break;
    }
    case Kind::kMember:
    case Kind::kStl:
    case Kind::kStep: {
      auto& request = NewRequest<v1::BuildMemberRequest>(test, arena);
      test.flaws.push_back(Fill(*request.mutable_section()));
      request.set_length_mm(Between(50, 300));
      if (kind == Kind::kStl) request.add_formats(v1::FORMAT_STL);
      if (kind == Kind::kStep) request.add_formats(v1::FORMAT_STEP);
      break;
    }
    case Kind::kBatch: {
      auto& request = NewRequest<v1::BatchBuildSectionsRequest>(test, arena);
      test.flaws.resize(mix_.batch_size);
      for (std::string_view& flaw : test.flaws) flaw = Fill(*request.add_sections());
      break;
    }
    case Kind::kStream: {
      auto& request = NewRequest<v1::StreamSectionsRequest>(test, arena);
      test.flaws.push_back(Fill(*request.mutable_section()));
      break;
    }
    case Kind::kPart: {
      auto& request = NewRequest<v1::BuildPartRequest>(test, arena);
      test.flaws.push_back(Fill(*request.mutable_intent()));
      request.add_formats(v1::FORMAT_STEP);
      break;
    }
    case Kind::kFrame: {
      auto& request = NewRequest<v1::BuildFrameRequest>(test, arena);
      test.flaws.push_back(Fill(*request.mutable_frame()));
      request.add_formats(v1::FORMAT_CSV);
      break;
    }
  }
  // The first of each kind is checked too, since a run of heavy jobs makes few calls.
  const bool is_first = !test.MustBeRejected() && !std::exchange(has_been_checked_[kind], true);
  test.is_checked = Happens(mix_.checked_share) || (is_first && mix_.checked_share > 0);
  return test;
}

// Sizes are left at their defaults, which follow from the strap, so that every profile builds.
const v1::Profile& Workload::FillSoundly(v1::Section& section) {
  const v1::Profile& profile = mix_.profiles[profile_(random_)];
  section.set_profile(profile.name());
  auto& params = *section.mutable_params();
  params["strap_width_mm"] = Between(12, 25);
  params["bundle_count"] = std::floor(Between(1, 4));
  params["wall_mm"] = Between(1.2, 2);
  return profile;
}

std::string_view Workload::Fill(v1::Section& section) {
  const v1::Profile& profile = FillSoundly(section);
  if (!Happens(mix_.flawed_share)) return {};

  // There is one flaw for each of the first three steps at which a section can be rejected.
  const std::string_view own_size = profile.parameters().rbegin()->name();
  const auto flaws = std::to_array<std::pair<std::string_view, double>>(
      {{"wall_mm", Between(21, 30)}, {own_size, Between(1, 2)}, {"fillet_mm", Between(500, 900)}});
  const auto& [name, value] = flaws[random_() % flaws.size()];
  (*section.mutable_params())[std::string(name)] = value;
  return name;
}

// The part is a cube with a hole through it.
std::string_view Workload::Fill(v1::Intent& intent) {
  const double size = Between(30, 70);
  v1::Feature& cube = *intent.add_features();
  cube.set_kind("box");
  for (const char* side : {"length", "width", "height"}) {
    (*cube.mutable_params()->mutable_fields())[side].set_number_value(size);
  }
  v1::Modifier& hole = *intent.add_modifiers();
  hole.set_kind("hole");
  auto& params = *hole.mutable_params()->mutable_fields();
  params["diameter"].set_number_value(Between(10, 25));
  params["through"].set_bool_value(true);
  if (!Happens(mix_.flawed_share)) return {};
  params["x"].set_number_value(size);  // The hole misses, which only the kernel finds.
  return "modifiers[0]";
}

// The frame is a post with an arm, and a load at the arm's tip.
std::string_view Workload::Fill(v1::Frame& frame) {
  FillSoundly(*(*frame.mutable_sections())["beam"].mutable_section());
  const double height = Between(300, 400);
  for (const auto& [id, x, z] :
       {std::tuple{"foot", 0.0, 0.0}, {"knee", 0.0, height}, {"tip", Between(200, 300), height}}) {
    v1::FrameNode& node = *frame.add_nodes();
    node.set_id(id);
    node.set_x_mm(x);
    node.set_z_mm(z);
  }
  frame.mutable_nodes(0)->set_support("fixed");
  for (const int start : {0, 1}) {
    v1::FrameMember& member = *frame.add_members();
    member.set_start(frame.nodes(start).id());
    member.set_end(frame.nodes(start + 1).id());
  }
  v1::FrameLoad& load = *frame.add_loads();
  load.set_node("tip");
  load.mutable_force_n()->set_z(-Between(1, 3));
  if (!Happens(mix_.flawed_share)) return {};
  load.set_node("top");
  return "loads[0].node";
}

double Workload::Between(double least, double most) {
  return std::uniform_real_distribution(least, most)(random_);
}

}  // namespace mechc::load
