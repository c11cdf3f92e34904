// These tests check the oracle and the bounds themselves. Without them a pass would mean nothing.

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <openssl/sha.h>

#include "tests/acceptance/suite/bounds.h"
#include "tests/acceptance/suite/oracle.h"

namespace mechc::acceptance {
namespace {

// Returns every float that is compared, with its key.
std::vector<std::pair<std::string, double>> Expectations() {
  std::vector<std::pair<std::string, double>> all;
  for (const AcceptedCase& accepted : TheOracle().accepted) {
    all.insert(all.end(), accepted.figures.begin(), accepted.figures.end());
    all.insert(all.end(), accepted.extras.begin(), accepted.extras.end());
    all.emplace_back("GYRATION_RADIUS_45_MM", accepted.gyration_radius_45_mm);
    for (const double distance : accepted.centroid) all.emplace_back("CENTROID_MM", distance);
    for (const Place& channel : accepted.channels) {
      for (const double distance : channel) all.emplace_back("CHANNEL_MM", distance);
    }
  }
  for (const RejectedCase& rejected : TheOracle().rejected) {
    for (const Fault& fault : rejected.violations) all.emplace_back("LIMIT", fault.limit);
  }
  return all;
}

TEST(Oracle, matches_its_hash) {
  const std::string own_line = R"("sha256": ")" + TheOracle().sha256 + "\",\n";
  const std::string rest = absl::StrReplaceAll(std::string(OracleText()), {{own_line, ""}});
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const uint8_t*>(rest.data()), rest.size(),
         reinterpret_cast<uint8_t*>(digest.data()));
  EXPECT_EQ(absl::BytesToHexString(digest), TheOracle().sha256) << "E-7";
}

TEST(Oracle, has_all_its_cases) {
  EXPECT_EQ(TheOracle().accepted.size(), 113U) << "E-9";
  EXPECT_EQ(TheOracle().rejected.size(), 10U) << "E-9";
}

TEST(Oracle, has_no_figure_that_goes_uncompared) {
  for (const AcceptedCase& accepted : TheOracle().accepted) {
    for (const auto& [key, _] : accepted.figures) {
      const std::string field = absl::AsciiStrToLower(key);
      EXPECT_TRUE(v1::SectionReport::descriptor()->FindFieldByName(field) ||
                  v1::Member::descriptor()->FindFieldByName(field))
          << "E-9: " << key;
    }
  }
}

TEST(Bounds, are_those_that_the_oracle_records) {
  const nlohmann::json in_force{
      {"regime_a", {{"length_mm", kLengthBoundMm}, {"area_mm2", kAreaBoundMm2}}},
      {"regime_b",
       {{"keys", kRegimeBKeys},
        {"significant_figures", kSignificantFigures},
        {"units", kRegimeBUnits},
        {"area_units", kSectionAreaUnits}}},
      {"relative_cap", kRelativeCap}};
  EXPECT_EQ(in_force.dump(), nlohmann::json::parse(OracleText()).at("tolerances").dump());
}

TEST(Bounds, are_regime_a_for_all_but_three_keys) {
  for (const auto& [key, value] : Expectations()) {
    if (key == "SECTION_AREA_MM2" || key == "VOLUME_MM3" || key == "MASS_G") continue;
    EXPECT_LE(BoundFor(key, value), key.ends_with("_MM2") ? 1e-3 : 1e-4) << "E-4: " << key;
  }
}

TEST(Bounds, in_regime_b_are_eight_units_in_the_sixth_figure) {
  EXPECT_DOUBLE_EQ(BoundFor("SECTION_AREA_MM2", 99.9999), 0.0008);
  EXPECT_DOUBLE_EQ(BoundFor("SECTION_AREA_MM2", 100), 0.008);
  EXPECT_DOUBLE_EQ(BoundFor("VOLUME_MM3", 13489.6), 0.8);
  EXPECT_DOUBLE_EQ(BoundFor("MASS_G", 0.0303), 0.0000008);
}

TEST(Bounds, are_never_above_a_ten_thousandth_of_the_value) {
  for (const auto& [key, value] : Expectations()) {
    EXPECT_LE(BoundFor(key, value), 1e-4 * std::abs(value)) << "E-6: " << key;
  }
}

}  // namespace
}  // namespace mechc::acceptance
