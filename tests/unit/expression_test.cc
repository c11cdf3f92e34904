#include "core/intent/expression.h"

#include <random>

#include <gtest/gtest.h>

#include "core/intent/bounds.h"
#include "core/rejection/names.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace mechc::part {
namespace {

Amount Of(std::string_view text) {
  return Evaluate(text, [](std::string_view name) -> std::optional<Amount> {
    if (name == "size" || name == "größe") return Amount{{50, "{0}"}, {.length = 1}};
    if (name == "w") return Amount{{50.8, "{2}"}, {.length = 1}, FindByName(kUnits, "in")};
    if (name == "m") return Amount{{3, "{1}"}};
    return std::nullopt;
  });
}

std::optional<Reason> FaultOf(std::string_view text) try {
  Of(text);
  return std::nullopt;
} catch (const BadExpression& bad) {
  return bad.reason;
}

TEST(Expression, GivesMillimetresAndDegrees) {
  const std::pair<const char*, double> cases[] = {{"20", 20},
                                                  {" 2.5e1\t", 25},
                                                  {".5", 0.5},
                                                  {"0.5 in", 12.7},
                                                  {"2CM", 20},
                                                  {"1.5 m", 1500},
                                                  {"45 deg", 45},
                                                  {"3/8 in", 9.525},
                                                  {"1 1/2 in", 38.1},
                                                  {"-1 1/2 in", -38.1},
                                                  {"size / 1/2 in", 50 / 12.7},
                                                  {"size - 3/8in", 40.475},
                                                  {"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"12 / 3 / 2", 2},
                                                  {"12 - 3 - 2", 7},
                                                  {"2 * -size", -100},
                                                  {"--size", 50},
                                                  {"2 * m", 6},
                                                  {"größe/2", 25},
                                                  {"1 mm - 1/2 in", -11.7}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(Of(text).number.value, value, 1e-12) << text;
}

TEST(Expression, KnowsLengthsFromAnglesAndRatios) {
  EXPECT_EQ(Of("2 * size + 1").dimension.measure(), Measure::kLength);
  EXPECT_EQ(Of("90 deg / m").dimension.measure(), Measure::kAngle);
  EXPECT_EQ(Of("size / 1 in").dimension.measure(), Measure::kNone);
  EXPECT_EQ(Of("size * size / 1 in").dimension.measure(), Measure::kLength);
  EXPECT_NEAR(Of("size/2-1/8 in").number.value, 25 - 3.175, 1e-12);
  EXPECT_EQ(FaultOf("size + 5 deg"), Reason::kBadExpression);
}

TEST(Expression, NamesEachKindOfFault) {
  for (const char* text :
       {"", "1 +", "(1", "1)", "2 3", "2 ** 3", "5 furlongs", "1,5", "1.2.3", "(2) in", "size()"}) {
    EXPECT_EQ(FaultOf(text), Reason::kBadExpression) << text;
  }
  for (const char* text : {"1 / 0", "1/0 in", "2 1/0", "size / (m - 3)"}) {
    EXPECT_EQ(FaultOf(text), Reason::kDivisionByZero) << text;
  }
  for (const char* text : {"nan", "inf", "2 * sizes", "__import__"}) {
    EXPECT_EQ(FaultOf(text), Reason::kUnknownName) << text;
  }
  EXPECT_EQ(FaultOf("1e999"), Reason::kNotFinite);
  EXPECT_EQ(FaultOf("1 / (1e300 * 1e300)"), Reason::kNotFinite);
  EXPECT_EQ(FaultOf("1-1/2 in"), Reason::kAmbiguous);
}

std::vector<std::string> SpellingsOf(std::string_view text) try {
  Of(text);
  return {};
} catch (const BadExpression& bad) {
  return bad.spellings;
}

TEST(Expression, SpellsABareTermInBothUnits) {
  const std::array<const char*, 3> cases[] = {
      {"w + 0.5", "w + 0.5 in", "w + 0.5 mm"},
      {"1 - 1/2 in", "1 in - 1/2 in", "1 mm - 1/2 in"},
      {"2 cm-3/8 ", "2 cm-3/8 cm ", "2 cm-3/8 mm "},
      {"-1 1/2 + 1 m", "-1 1/2 m + 1 m", "-1 1/2 mm + 1 m"},
      {"size + 1 + w / 2", "size + 1 in + w / 2", "size + 1 mm + w / 2"},
      {"2 * (size + 1) + 1 in", "2 * (size + 1 in) + 1 in", "2 * (size + 1 mm) + 1 in"},
      {"w + (size + 1)", "w + (size + 1 in)", "w + (size + 1 mm)"},
      {"w / 1 in * size + 1", "w / 1 in * size + 1 in", "w / 1 in * size + 1 mm"},
      {"w + m / 2", "w + m / 2 * 1 in", "w + m / 2 * 1 mm"},
      {"1 + 2 * (w - 3)", "1 in + 2 * (w - 3 in)", "1 mm + 2 * (w - 3 mm)"},
      {"(4 + w * w) / w", "(4 * 1 in * 1 in + w * w) / w", "(4 * 1 mm * 1 mm + w * w) / w"},
      {"1 / (2 + 1 / w)", "1 / (2 / (1 in) + 1 / w)", "1 / (2 / (1 mm) + 1 / w)"}};
  for (const auto& [text, other, mm] : cases) {
    EXPECT_EQ(FaultOf(text), Reason::kAmbiguous) << text;
    EXPECT_EQ(SpellingsOf(text), (std::vector<std::string>{other, mm}));
  }
}

TEST(Expression, TakesABareTermThatHasOneMeaning) {
  for (const char* text : {"size + 1", "0 - w", "w * (m + 1)", "w / size + 1",
                           "2 * (size + 1) + 1 mm", "90 deg * w / size + 1"}) {
    EXPECT_EQ(FaultOf(text), std::nullopt) << text;
  }
}

// With w in mm nothing is ambiguous, so that reading is the judge of the spelling in mm.
TEST(Expression, KeepsItsValueWhenSpeltInMillimetres) {
  const std::array<std::string, 16> pieces{"1",          "2.5", "3/8", " ", "+", "-", " + ", "size",
                                           "(size + 1)", "*",   "/",   "(", ")", "w", "w",   "(m)"};
  std::mt19937 random(7);
  int spelt = 0;
  for (int i = 0; i < 100000; ++i) {
    std::string text;
    std::string in_mm;
    for (auto count = 3 + random() % 7; count > 0; --count) {
      const std::string& piece = pieces[random() % pieces.size()];
      text += piece;
      in_mm += piece == "w" ? "(50.8 mm)" : piece;
    }
    const std::vector<std::string> spellings = SpellingsOf(text);
    if (spellings.empty()) continue;
    ++spelt;
    ASSERT_EQ(FaultOf(spellings.back()), std::nullopt) << text;
    ASSERT_EQ(Of(spellings.back()).number.value, Of(in_mm).number.value) << text;
    ASSERT_EQ(Of(spellings.back()).dimension, Of(in_mm).dimension) << text;
  }
  EXPECT_GT(spelt, 500);
}

TEST(Expression, HasTrueLimitsOnLengthAndDepth) {
  const auto padded = [](size_t bytes) { return std::string(bytes - 1, ' ') + "1"; };
  EXPECT_EQ(FaultOf(padded(kMostExpressionBytes)), std::nullopt);
  EXPECT_EQ(FaultOf(padded(kMostExpressionBytes + 1)), Reason::kBadExpression);
  const auto nested = [](size_t depth) {
    return std::string(depth, '(') + "1" + std::string(depth, ')');
  };
  EXPECT_EQ(FaultOf(nested(kMostExpressionDepth)), std::nullopt);
  EXPECT_EQ(FaultOf(nested(kMostExpressionDepth + 1)), Reason::kBadExpression);
  EXPECT_EQ(FaultOf(std::string(kMostExpressionDepth + 1, '-') + "1"), Reason::kBadExpression);
}

TEST(Expression, PassesTheFuzzersChecksOnSeededText) {
  const std::array<std::string, 16> pieces{"1", "2.5", "3/8", " ", "+", "-",    "*", "/",
                                           "(", ")",   " in", "a", "n", " deg", "0", "e9"};
  std::mt19937 random(5);
  for (int i = 0; i < 50000; ++i) {
    std::string text;
    for (auto count = 1 + random() % 8; count > 0; --count)
      text += pieces[random() % pieces.size()];
    ASSERT_NO_THROW(
        LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(text.data()), text.size()))
        << text;
  }
}

}  // namespace
}  // namespace mechc::part
