#include <cstdint>
#include <random>
#include <vector>

#include <fmt/ranges.h>
#include <gtest/gtest.h>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace mechc::test {
namespace {

TEST(Drawing, PassesTheFuzzersChecksOnSeededBytes) {
  std::mt19937 random(22);
  for (int i = 0; i < 5000; ++i) {
    std::vector<uint8_t> bytes(1 + 4 * (random() % 4));
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    bytes[0] %= 17;
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << fmt::format("{}", bytes);
  }
}

}  // namespace
}  // namespace mechc::test
