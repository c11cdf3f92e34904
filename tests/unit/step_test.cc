#include <bit>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "core/export/step/exchange.h"
#include "core/export/step/prism.h"
#include "core/geometry/effort.h"

namespace mechc {
namespace {

std::string SpellingOf(const auto& value) {
  step::Exchange file("");
  file.Add("VALUE", value);
  const std::string text = std::move(file).Finish();
  const size_t start = text.find("VALUE(") + 6;
  return text.substr(start, text.rfind(");\nENDSEC") - start);
}

TEST(StepReal, HasAPointAndACapitalExponent) {
  EXPECT_EQ(SpellingOf(-0.0), "0.");
  EXPECT_EQ(SpellingOf(-250.0), "-250.");
  EXPECT_EQ(SpellingOf(0.6), "0.6");
  EXPECT_EQ(SpellingOf(1e-7), "1.E-07");
  EXPECT_EQ(SpellingOf(-2.5e22), "-2.5E+22");
  EXPECT_THROW(SpellingOf(std::nan("")), std::domain_error);
}

TEST(StepReal, ReadsBackAsTheSameDouble) {
  std::mt19937_64 draw(1);
  for (int i = 0; i < 2000; ++i) {
    const auto value = std::bit_cast<double>(draw());
    if (!std::isfinite(value)) continue;
    const std::string spelling = SpellingOf(value);
    ASSERT_THAT(spelling, testing::MatchesRegex("-?[0-9]+\\.[0-9]*(E[-+][0-9]+)?"));
    ASSERT_EQ(std::strtod(spelling.c_str(), nullptr), value);
  }
}

TEST(StepText, CannotEndItsString) {
  EXPECT_EQ(SpellingOf(step::Text{"a'\\\n\u00e9\U0001F529\xff"}),
            R"('a\X2\0027\X0\\X2\005C\X0\\X2\000A\X0\\X2\00E9\X0\\X4\0001F529\X0\\X2\FFFD\X0\')");
}

TEST(MemberStep, IsRefusedUnlessItsLoopsAreSoundAndHaveTheReportedArea) {
  const auto write = [](const Polygon& corners, double area) {
    return WriteStep({SharpLoop(corners)}, area, 5, "bar");
  };
  EXPECT_NO_THROW(write({{0, 0}, {2, 0}, {2, 3}, {0, 3}}, 6));
  EXPECT_THROW(write({{0, 0}, {2, 0}, {2, 3}, {0, 3}}, 6.00002), TooIntricate);
  EXPECT_THROW(write({{0, 3}, {2, 3}, {2, 0}, {0, 0}}, 6), TooIntricate);  // It is inside out.
  EXPECT_THROW(write({{0, 0}, {4, 0}, {0, 3}, {2, 3}}, 3), TooIntricate);  // It crosses itself.
  EXPECT_THROW(write({{0, 0}, {1e-6, 0}, {0, 1e-6}}, 5e-13), TooIntricate);
}

}  // namespace
}  // namespace mechc
