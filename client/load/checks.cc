#include "client/load/checks.h"

#include <cmath>
#include <cstring>
#include <numbers>
#include <stdexcept>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "client/common/rejection.h"

namespace mechc::load {
namespace {

// These tolerances are shares of the right value. The first is for closed forms, and the other two
// are what the service promises for the CAD kernel and for a mesh.
constexpr double kFormulaTolerance = 1e-9;
constexpr double kKernelTolerance = 1e-6;
constexpr double kMeshTolerance = 2e-4;

constexpr double kDefaultStrapThicknessMm = 0.508;

struct Fault : std::runtime_error {
  using runtime_error::runtime_error;
};

void Expect(bool holds, const char* otherwise) {
  if (!holds) throw Fault(otherwise);
}

void ExpectNear(const char* what, double given, double right, double error = kFormulaTolerance) {
  if (std::abs(given - right) <= error * std::abs(right)) return;
  throw Fault(fmt::format("{} is {}, not {}", what, given, right));
}

// Each edge adds its triangle to the origin, and an arc adds its segment.
double AreaWithin(const v1::Outline& outline) {
  double area = 0;
  for (const v1::Loop& loop : outline.loops()) {
    const int count = loop.bulge_size();
    Expect(loop.x_mm_size() == count && loop.y_mm_size() == count, "a loop's lists differ in size");
    for (int from = 0; from < count; ++from) {
      const int to = (from + 1) % count;
      area += (loop.x_mm(from) * loop.y_mm(to) - loop.x_mm(to) * loop.y_mm(from)) / 2;
      if (loop.bulge(from) == 0) continue;
      const double angle = 4 * std::atan(loop.bulge(from));
      const double chord =
          std::hypot(loop.x_mm(to) - loop.x_mm(from), loop.y_mm(to) - loop.y_mm(from));
      area += std::pow(chord / (2 * std::sin(angle / 2)), 2) * (angle - std::sin(angle)) / 2;
    }
  }
  return area;
}

double VolumeOfStl(const std::string& stl) {
  constexpr size_t kHeaderBytes = 84;
  constexpr size_t kTriangleBytes = 50;
  double volume = 0;
  for (size_t at = kHeaderBytes; at + kTriangleBytes <= stl.size(); at += kTriangleBytes) {
    std::array<std::array<float, 3>, 4> triangle{};
    std::memcpy(triangle.data(), &stl[at], sizeof triangle);
    const auto& [normal, a, b, c] = triangle;
    const double shadow = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    volume += shadow * (a[2] + b[2] + c[2]) / 6;
  }
  return volume;
}

const std::string& OnlyFile(const auto& response) {
  Expect(response.files_size() == 1, "there is not one file");
  return response.files(0).data();
}

void CheckStep(const std::string& step) {
  Expect(step.starts_with("ISO-10303-21;") && step.ends_with("END-ISO-10303-21;\n") &&
             absl::StrContains(step, "MANIFOLD_SOLID_BREP"),
         "the STEP file is not whole, or has no solid");
}

void CheckRejection(const v1::Rejection& rejection, std::string_view flaw) {
  if (rejection.violations_size() == 1 && rejection.violations(0).parameter() == flaw) return;
  throw Fault(fmt::format("there is no rejection of {} alone", flaw));
}

void CheckReport(const v1::Section& asked, const v1::SectionReport& report) {
  const double straps = report.strap_channels() * asked.params().at("bundle_count");
  Expect(straps > 0 && report.section_parts() == 1, "it is not one body with straps");
  ExpectNear("strap_area_mm2", report.strap_area_mm2(),
             straps * asked.params().at("strap_width_mm") * kDefaultStrapThicknessMm);
}

void Check(const v1::BuildSectionRequest& request, const v1::BuildSectionResponse& response) {
  const v1::SectionReport& report = response.report();
  CheckReport(request.section(), report);
  Expect(response.resolved().profile() == request.section().profile(), "it is another profile");
  ExpectNear("section_area_mm2", report.section_area_mm2(), AreaWithin(response.outline()));
  if (!request.analyze()) return;
  const double torsion = response.analysis().torsion_constant_mm4();
  Expect(torsion > 0 && torsion <= report.ixx_mm4() + report.iyy_mm4(),
         "torsion_constant_mm4 is not between 0 and the polar moment");
}

void Check(const v1::BuildMemberRequest& request, const v1::BuildMemberResponse& response) {
  CheckReport(request.section(), response.report());
  const double volume = response.report().section_area_mm2() * request.length_mm();
  ExpectNear("volume_mm3", response.member().volume_mm3(), volume);
  if (request.formats().empty()) return;
  if (request.formats(0) == v1::FORMAT_STEP) return CheckStep(OnlyFile(response));
  ExpectNear("the STL's volume", VolumeOfStl(OnlyFile(response)), volume, kMeshTolerance);
}

void CheckResult(const v1::Section& asked, const v1::SectionResult& result, std::string_view flaw) {
  if (flaw.empty()) return CheckReport(asked, result.report());
  CheckRejection(result.rejection(), flaw);
}

void Check(const v1::StreamSectionsRequest& request, const v1::SectionResult& result,
           std::string_view flaw) {
  CheckResult(request.section(), result, flaw);
}

void Check(const v1::BatchBuildSectionsRequest& request,
           const v1::BatchBuildSectionsResponse& response,
           const std::vector<std::string_view>& flaws) {
  Expect(response.results_size() == request.sections_size(), "there is not a result for each");
  for (int i = 0; i < request.sections_size(); ++i) {
    CheckResult(request.sections(i), response.results(i), flaws[i]);
  }
}

void Check(const v1::BuildPartRequest& request, const v1::BuildPartResponse& response) {
  const v1::Intent& intent = request.intent();
  const double size = intent.features(0).params().fields().at("length").number_value();
  const double diameter = intent.modifiers(0).params().fields().at("diameter").number_value();
  ExpectNear("volume_mm3", response.report().volume_mm3(),
             size * (size * size - std::numbers::pi * diameter * diameter / 4), kKernelTolerance);
  CheckStep(OnlyFile(response));
}

void Check(const v1::BuildFrameRequest& request, const v1::BuildFrameResponse& response) {
  constexpr double kNewtonsPerGram = 9.80665e-3;
  const v1::FrameAnalysis& analysis = response.analysis();
  Expect(analysis.nodes_size() == request.frame().nodes_size(),
         "there is not a result for each node");
  double mass = 0;
  for (const v1::Piece& piece : response.pieces()) mass += piece.count() * piece.mass_g();
  for (const v1::Cut& cut : response.cut_list()) mass += cut.count() * cut.mass_g();
  ExpectNear("the support's reaction", analysis.nodes(0).reaction_n().z(),
             mass * kNewtonsPerGram - request.frame().loads(0).force_n().z(), kKernelTolerance);
  Expect(analysis.nodes(2).displacement_mm().z() < 0, "the tip does not sag");
  Expect(OnlyFile(response).starts_with("label,"), "the bill of materials has no heading");
}

template <typename Request, typename Response>
void CheckAs(const TestCase& test, grpc::ByteBuffer& reply, const auto&... more) {
  Response response;
  Expect(grpc::SerializationTraits<Response>::Deserialize(&reply, &response).ok(),
         "it cannot be read");
  Check(static_cast<const Request&>(*test.request), response, more...);
}

void CheckReply(const TestCase& test, grpc::ByteBuffer& reply) {
  switch (test.kind->id) {
    case Kind::kSection:
    case Kind::kAnalysis:
      return CheckAs<v1::BuildSectionRequest, v1::BuildSectionResponse>(test, reply);
    case Kind::kMember:
    case Kind::kStl:
    case Kind::kStep:
      return CheckAs<v1::BuildMemberRequest, v1::BuildMemberResponse>(test, reply);
    case Kind::kBatch:
      return CheckAs<v1::BatchBuildSectionsRequest, v1::BatchBuildSectionsResponse>(test, reply,
                                                                                    test.flaws);
    case Kind::kStream:
      return CheckAs<v1::StreamSectionsRequest, v1::SectionResult>(test, reply, test.flaws.front());
    case Kind::kPart:
      return CheckAs<v1::BuildPartRequest, v1::BuildPartResponse>(test, reply);
    case Kind::kFrame:
      return CheckAs<v1::BuildFrameRequest, v1::BuildFrameResponse>(test, reply);
  }
}

}  // namespace

std::optional<std::string> FaultIn(const grpc::Status& status, grpc::ByteBuffer& reply,
                                   const TestCase& test) try {
  if (test.MustBeRejected()) {
    CheckRejection(RejectionIn(status), test.flaws.front());
  } else {
    CheckReply(test, reply);
  }
  return std::nullopt;
} catch (const Fault& fault) {
  return fault.what();
}

}  // namespace mechc::load
