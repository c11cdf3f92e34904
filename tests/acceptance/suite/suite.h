#pragma once

#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "tests/acceptance/suite/scorecard.h"
#include "tests/acceptance/suite/service.h"

// The acceptance suite's groups of tests, and what they share. docs/reference/acceptance.md lists
// the requirements E-1 to E-9.
namespace mechc::acceptance {

struct Run {
  Service service;
  Scorecard scorecard;
};

// Registers a test, as TEST() does, under a name that is known only at run time.
inline void AddTest(const char* suite, const std::string& name, const std::function<void()>& body) {
  struct Case : testing::Test {
    explicit Case(std::function<void()> given) : body(std::move(given)) {}
    void TestBody() override { body(); }
    std::function<void()> body;
  };
  testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, "", 0,
                        [body]() -> testing::Test* { return new Case(body); });
}

// Sends the cases' sections as one batch. It succeeds only if there is a result for each.
testing::AssertionResult SendInOneBatch(const auto& cases, v1::BatchBuildSectionsRequest request,
                                        Service& service, v1::BatchBuildSectionsResponse& batch) {
  for (const auto& expected : cases) *request.add_sections() = expected.request.section();
  auto is_answered = HasCode(service.Call(&Stub::BatchBuildSections, request, batch), grpc::OK);
  if (!is_answered || batch.results_size() == request.sections_size()) return is_answered;
  return testing::AssertionFailure()
         << batch.results_size() << " results for " << request.sections_size() << " sections";
}

// Adds the tests of the cases that must build, for E-1, E-3, E-4 and E-5.
void AddAcceptedTests(Run& run);

// Adds the tests of the cases that must be rejected, for E-2.
void AddRejectedTests(Run& run);

// Adds the tests of E-8, that the server and the core libraries beside this program hold no CAD
// kernel. Returns false if there is no server beside it.
bool AddKernelTests();

}  // namespace mechc::acceptance
