#include <algorithm>
#include <cmath>
#include <numeric>

#include <absl/strings/ascii.h>

#include "tests/acceptance/suite/bounds.h"
#include "tests/acceptance/suite/oracle.h"
#include "tests/acceptance/suite/outline.h"
#include "tests/acceptance/suite/suite.h"

namespace mechc::acceptance {
namespace {

// An oracle's key is the name of its field, in capitals.
const google::protobuf::FieldDescriptor* FieldOf(const google::protobuf::Message& message,
                                                 const std::string& key) {
  return message.GetDescriptor()->FindFieldByName(absl::AsciiStrToLower(key));
}

double Mean(const google::protobuf::RepeatedField<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// This class compares replies with one case of the oracle.
class Examiner {
 public:
  Examiner(const AcceptedCase& expected, Scorecard& scorecard)
      : expected_(expected), scorecard_(scorecard) {}

  void CheckReport(const v1::SectionReport& report) const {
    for (const auto& [key, count] : expected_.counts) {
      EXPECT_EQ(report.GetReflection()->GetInt32(report, FieldOf(report, key)), count)
          << "E-3: " << key;
    }
    CheckFigures(report);
    for (const auto& [key, value] : expected_.extras) {
      const auto found = report.extras().find(key);
      EXPECT_TRUE(found != report.extras().end()) << "E-4: " << key << " is missing";
      Compare(key, found != report.extras().end() ? found->second : NAN, value);
    }
    const double area = expected_.figures.at("SECTION_AREA_MM2");
    EXPECT_NEAR(report.section_area_mm2(), area, kSectionAreaUnits * UnitOf(area))
        << "E-5: the known sources of error do not explain this area";
    ComparePlace("CENTROID", {report.centroid_x_mm(), report.centroid_y_mm()}, expected_.centroid);
    CheckSecondMoments(report);
  }

  void CheckMember(const v1::Member& member, double area) const {
    CheckFigures(member);
    EXPECT_NEAR(member.volume_mm3() / area, expected_.length_mm, kRounding * expected_.length_mm)
        << "E-5: volume over area is not the length";
    EXPECT_NEAR(1000 * member.mass_g() / member.volume_mm3(), expected_.density_g_cm3, kRounding)
        << "E-5: mass over volume is not the density";
    EXPECT_EQ(member.length_mm(), expected_.length_mm);
    EXPECT_EQ(member.density_g_cm3(), expected_.density_g_cm3);
  }

  void CheckOutline(const v1::Outline& outline, const v1::SectionReport& report) const {
    CheckOutlineAgainstReport(outline, report);
    std::vector<Place> channels;
    for (const v1::Loop& loop : outline.loops()) {
      if (loop.role() == v1::LOOP_ROLE_CHANNEL) {
        channels.push_back({Mean(loop.x_mm()), Mean(loop.y_mm())});
      }
    }
    ASSERT_EQ(channels.size(), expected_.channels.size()) << "E-3: channels in the outline";
    for (const Place& place : expected_.channels) {
      const auto distance = [&](const Place& channel) {
        const auto [x, y] = FromDatum(channel);
        return std::hypot(x - place[0], y - place[1]);
      };
      ComparePlace("CHANNEL", std::ranges::min(channels, {}, distance), place);
    }
  }

 private:
  void Compare(const std::string& key, double actual, double expected) const {
    EXPECT_TRUE(scorecard_.Compare(expected_.name, key, actual, expected));
  }

  // Checks the figures that this kind of message has. Another test shows that none is left out.
  void CheckFigures(const google::protobuf::Message& message) const {
    for (const auto& [key, value] : expected_.figures) {
      if (const auto* field = FieldOf(message, key)) {
        Compare(key, message.GetReflection()->GetDouble(message, field), value);
      }
    }
  }

  // No bound is stated in mm4, so each moment is compared as its radius of gyration.
  void CheckSecondMoments(const v1::SectionReport& report) const {
    const auto compare = [&](const std::string& key, double moment, double expected) {
      Compare(key, std::sqrt(moment / report.section_area_mm2()), expected);
    };
    for (const auto& [key, moment] : {std::pair{"GYRATION_RADIUS_X_MM", report.ixx_mm4()},
                                      {"GYRATION_RADIUS_Y_MM", report.iyy_mm4()},
                                      {"GYRATION_RADIUS_MINOR_MM", report.i_minor_mm4()}}) {
      compare(key, moment, expected_.figures.at(key));
    }
    compare("GYRATION_RADIUS_45_MM", (report.ixx_mm4() + report.iyy_mm4()) / 2 - report.ixy_mm4(),
            expected_.gyration_radius_45_mm);
  }

  Place FromDatum(const Place& place) const {
    return {place[0] - expected_.datum[0], place[1] - expected_.datum[1]};
  }

  void ComparePlace(const std::string& name, const Place& actual, const Place& expected) const {
    const auto [x, y] = FromDatum(actual);
    Compare(name + "_FROM_LEFT_MM", x, expected[0]);
    Compare(name + "_FROM_BOTTOM_MM", y, expected[1]);
  }

  const AcceptedCase& expected_;
  Scorecard& scorecard_;
};

void Builds(const AcceptedCase& expected, Run& run) {
  SCOPED_TRACE(expected.request.ShortDebugString());
  const Examiner examiner(expected, run.scorecard);

  v1::BuildMemberResponse member;
  ASSERT_TRUE(HasCode(run.service.Call(&Stub::BuildMember, expected.request, member), grpc::OK))
      << "E-1: BuildMember";
  examiner.CheckReport(member.report());
  examiner.CheckMember(member.member(), member.report().section_area_mm2());
  if (testing::Test::HasFailure()) return;  // BuildSection would only repeat the same faults.

  v1::BuildSectionRequest request;
  *request.mutable_section() = expected.request.section();
  v1::BuildSectionResponse section;
  ASSERT_TRUE(HasCode(run.service.Call(&Stub::BuildSection, request, section), grpc::OK))
      << "E-1: BuildSection";
  examiner.CheckReport(section.report());
  examiner.CheckOutline(section.outline(), section.report());
}

void BuildsInOneBatch(const std::vector<AcceptedCase>& cases, Run& run) {
  v1::BatchBuildSectionsRequest request;
  request.set_include_outlines(true);
  v1::BatchBuildSectionsResponse batch;
  ASSERT_TRUE(SendInOneBatch(cases, request, run.service, batch));

  for (int i = 0; i < batch.results_size() && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(cases[i].name);
    const v1::SectionResult& result = batch.results(i);
    ASSERT_TRUE(result.has_report()) << "E-1: " << result.rejection().ShortDebugString();
    const Examiner examiner(cases[i], run.scorecard);
    examiner.CheckReport(result.report());
    examiner.CheckOutline(result.outline(), result.report());
  }
}

}  // namespace

void AddAcceptedTests(Run& run) {
  for (const AcceptedCase& expected : TheOracle().accepted) {
    AddTest("Accepted", expected.name, [&] { Builds(expected, run); });
  }
  AddTest("Batch", "builds_every_accepted_case",
          [&] { BuildsInOneBatch(TheOracle().accepted, run); });
}

}  // namespace mechc::acceptance
