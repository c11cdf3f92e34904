#include <algorithm>
#include <cmath>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "client/common/rejection.h"
#include "tests/acceptance/suite/bounds.h"
#include "tests/acceptance/suite/oracle.h"
#include "tests/acceptance/suite/suite.h"

namespace mechc::acceptance {
namespace {

constexpr const char* kLimitKey = "LIMIT";

// The wording may change between releases, so any word after the name may be the limit.
void CheckMessage(const std::string& message, const Fault& fault) {
  const std::vector<std::string> words = absl::StrSplit(message, absl::ByAnyChar(" ,:;()"));
  const auto is_limit = [&](const std::string& word) {
    double number = 0;
    return absl::SimpleAtod(absl::StripSuffix(word, "."), &number) &&
           std::abs(number - fault.limit) <= BoundFor(kLimitKey, fault.limit);
  };
  EXPECT_TRUE(std::any_of(std::ranges::find(words, fault.parameter), words.end(), is_limit))
      << "the message lacks " << fault.parameter << " or its limit of " << fault.limit << ": "
      << message;
}

void CheckDetail(const v1::Rejection& detail, const RejectedCase& expected, Scorecard& scorecard) {
  SCOPED_TRACE("the detail is {" + detail.ShortDebugString() + "}");
  EXPECT_EQ(detail.violations_size(), std::ssize(expected.violations));
  for (const Fault& fault : expected.violations) {
    const auto violation =
        std::ranges::find(detail.violations(), fault.parameter, &v1::Violation::parameter);
    ASSERT_TRUE(violation != detail.violations().end()) << "the detail lacks " << fault.parameter;
    EXPECT_EQ(v1::Bound_Name(violation->bound()), fault.bound);
    const double limit = violation->has_limit() ? violation->limit() : NAN;
    EXPECT_TRUE(scorecard.Compare(expected.name, kLimitKey, limit, fault.limit));
    CheckMessage(violation->message(), fault);
  }
}

void CheckStatus(const grpc::Status& status, const RejectedCase& expected, Scorecard& scorecard) {
  ASSERT_TRUE(HasCode(status, grpc::INVALID_ARGUMENT)) << "but it must be rejected";
  for (const Fault& fault : expected.violations) CheckMessage(status.error_message(), fault);
  CheckDetail(RejectionIn(status), expected, scorecard);
}

void IsRejected(const RejectedCase& expected, Run& run) {
  SCOPED_TRACE("E-2: " + expected.request.ShortDebugString());
  v1::BuildMemberResponse member;
  CheckStatus(run.service.Call(&Stub::BuildMember, expected.request, member), expected,
              run.scorecard);
  if (testing::Test::HasFailure()) return;  // BuildSection would only repeat the same faults.

  SCOPED_TRACE("as a section");
  v1::BuildSectionRequest request;
  *request.mutable_section() = expected.request.section();
  v1::BuildSectionResponse section;
  CheckStatus(run.service.Call(&Stub::BuildSection, request, section), expected, run.scorecard);
}

void AreRejectedInOneBatch(const std::vector<RejectedCase>& cases, Run& run) {
  v1::BatchBuildSectionsResponse batch;
  ASSERT_TRUE(SendInOneBatch(cases, {}, run.service, batch));

  for (int i = 0; i < batch.results_size(); ++i) {
    SCOPED_TRACE("E-2: " + cases[i].name);
    CheckDetail(batch.results(i).rejection(), cases[i], run.scorecard);
  }
}

}  // namespace

void AddRejectedTests(Run& run) {
  for (const RejectedCase& expected : TheOracle().rejected) {
    AddTest("Rejected", expected.name, [&] { IsRejected(expected, run); });
  }
  AddTest("Batch", "rejects_every_rejected_case",
          [&] { AreRejectedInOneBatch(TheOracle().rejected, run); });
}

}  // namespace mechc::acceptance
