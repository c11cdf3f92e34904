#include <algorithm>
#include <cmath>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "client/common/rejection.h"
#include "tests/acceptance/suite/bounds.h"
#include "tests/acceptance/suite/oracle.h"
#include "tests/acceptance/suite/suite.h"

namespace mechc::acceptance {
namespace {

constexpr const char* kLimitKey = "LIMIT";

// The wording may change between releases, so any word after the name may be the limit.
bool NamesLimit(const std::string& message, const Fault& fault) {
  const size_t name = message.find(fault.parameter);
  if (name == std::string::npos) return false;
  const std::vector<std::string> words =
      absl::StrSplit(message.substr(name), absl::ByAnyChar(" ,;()"));
  return std::ranges::any_of(words, [&](const std::string& word) {
    double number = 0;
    return absl::SimpleAtod(word, &number) &&
           std::abs(number - fault.limit) <= BoundFor(kLimitKey, fault.limit);
  });
}

void IsRejected(const RejectedCase& expected, Run& run) {
  SCOPED_TRACE("E-2: " + expected.request.ShortDebugString());
  v1::BuildMemberResponse unused;
  const grpc::Status status = run.service.Call(&Stub::BuildMember, expected.request, unused);
  ASSERT_TRUE(HasCode(status, grpc::INVALID_ARGUMENT)) << "but it must be rejected";

  const v1::Rejection detail = RejectionIn(status);
  SCOPED_TRACE("the detail is {" + detail.ShortDebugString() + "}");
  EXPECT_EQ(detail.violations_size(), std::ssize(expected.violations));
  for (const Fault& fault : expected.violations) {
    EXPECT_TRUE(NamesLimit(status.error_message(), fault))
        << "the message lacks " << fault.parameter << " or its limit of " << fault.limit << ": "
        << status.error_message();
    const auto violation =
        std::ranges::find(detail.violations(), fault.parameter, &v1::Violation::parameter);
    ASSERT_TRUE(violation != detail.violations().end()) << "the detail lacks " << fault.parameter;
    EXPECT_EQ(v1::Bound_Name(violation->bound()), fault.bound);
    const double limit = violation->has_limit() ? violation->limit() : NAN;
    EXPECT_TRUE(run.scorecard.Compare(expected.name, kLimitKey, limit, fault.limit));
  }
}

}  // namespace

void AddRejectedTests(Run& run) {
  for (const RejectedCase& expected : TheOracle().rejected) {
    AddTest("Rejected", expected.name, [&] { IsRejected(expected, run); });
  }
}

}  // namespace mechc::acceptance
