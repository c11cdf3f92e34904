#include <set>

#include <fmt/format.h>

#include "client/common/failure.h"
#include "tests/acceptance/suite/options.h"
#include "tests/acceptance/suite/oracle.h"
#include "tests/acceptance/suite/suite.h"

namespace mechc::acceptance {
namespace {

// This enforces E-9. GoogleTest passes a run however many tests were filtered, sharded or skipped.
class RollCall : public testing::EmptyTestEventListener {
 public:
  int absent() const {
    return testing::UnitTest::GetInstance()->total_test_count() - static_cast<int>(ran_.size());
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (!test.result()->Skipped()) ran_.insert(&test);
  }

  // Missing tests are reported as a failure, so that they appear in the XML too.
  void OnEnvironmentsTearDownStart(const testing::UnitTest&) override {
    EXPECT_EQ(absent(), 0) << "E-9: tests were left out";
  }

 private:
  std::set<const testing::TestInfo*> ran_;
};

// Records one failed test in the XML, instead of failing every case for the same reason.
void RecordUnreachable(const Failure& failure) {
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  AddTest("Service", "answers", [&] { FAIL() << failure.what(); });
  GTEST_FLAG_SET(filter, "Service.answers");
  std::ignore = RUN_ALL_TESTS();
}

ExitCode RunSuite(const Options& options) {
  Run run;
  AddAcceptedTests(run);
  AddRejectedTests(run);
  const bool has_server = AddKernelTests();
  if (GTEST_FLAG_GET(list_tests)) return static_cast<ExitCode>(RUN_ALL_TESTS());

  std::string release;
  try {
    release = run.service.Connect(options.endpoint, options.tls, options.timeout_s);
  } catch (const Failure& failure) {
    RecordUnreachable(failure);
    throw;
  }

  auto& tests = *testing::UnitTest::GetInstance();
  auto* roll_call = new RollCall;
  tests.listeners().Append(roll_call);  // GoogleTest takes ownership.
  const bool passed = RUN_ALL_TESTS() == 0 && roll_call->absent() == 0;

  run.scorecard.Print();
  fmt::print("\nOracle: {}, from {}\nService: {}, release {:?}\n", TheOracle().sha256,
             TheOracle().tool, options.endpoint, release);
  if (!has_server) fmt::print("E-8 is not checked: no mechc-server lies beside this program.\n");
  if (run.service.is_lost()) fmt::print("The service stopped answering, so later tests failed.\n");
  fmt::print("{}: of {} tests, {} failed and {} did not run.\n", passed ? "PASSED" : "FAILED",
             tests.total_test_count(), tests.failed_test_count(), roll_call->absent());
  return passed ? ExitCode::kDone : ExitCode::kFailed;
}

}  // namespace
}  // namespace mechc::acceptance

int main(int argc, char** argv) {
  using namespace mechc::acceptance;
  return mechc::ExitCodeOf("mechc-acceptance", [&] {
    const auto options = ParseOptions(argc, argv);
    return options ? RunSuite(*options) : mechc::ExitCode::kDone;
  });
}
