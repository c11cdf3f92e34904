#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>

namespace mechc::acceptance {

// Judges each float against its bound, and remembers the worst for each key.
class Scorecard {
 public:
  testing::AssertionResult Compare(const std::string& case_name, const std::string& key,
                                   double actual, double expected);
  void Print() const;

 private:
  struct Worst {
    double share = -1;  // Of its bound.
    double error = 0;
    double bound = 0;
    std::string case_name;
  };

  std::map<std::string, Worst> worst_;
};

}  // namespace mechc::acceptance
