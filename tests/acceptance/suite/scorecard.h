#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>

// The scorecard compares each float with its bound, and remembers the worst error for each key.
namespace mechc::acceptance {

class Scorecard {
 public:
  testing::AssertionResult Compare(const std::string& case_name, const std::string& key,
                                   double actual, double expected);
  void Print() const;

 private:
  struct Worst {
    double share = -1;  // This is the error divided by the bound.
    double error = 0;
    double bound = 0;
    std::string case_name;
  };

  std::map<std::string, Worst> worst_;
};

}  // namespace mechc::acceptance
