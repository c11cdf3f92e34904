#include <algorithm>
#include <random>
#include <set>

#include <fmt/ranges.h>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/rounding.h"
#include "tests/unit/support.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace mechc::test {
namespace {

// Rounded rectangles that cross each other at every angle.
std::vector<Loop> ScatteredLoops(int count) {
  std::mt19937 random(3);
  const auto up_to = [&](double most) { return std::uniform_real_distribution(0.1, most)(random); };
  std::vector<Loop> loops;
  for (int i = 0; i < count; ++i) {
    const Channel place{{up_to(100), up_to(100)}, Direction(up_to(180))};
    const Point size{up_to(90), up_to(30)};
    const auto corners = place.Rectangle(size.x, size.y);
    loops.push_back(RoundablePolygon(Polygon(corners.rbegin(), corners.rend()))
                        .Rounded({.convex = std::min(size.x, size.y) / 3}));
  }
  return loops;
}

TEST(EdgeTree, MissesNoEdgeThatIsNear) {
  constexpr double kReach = 2;
  const std::vector<Loop> loops = ScatteredLoops(40);
  const EdgeTree tree(loops);
  for (const Loop& loop : loops) {
    for (const Edge& probe : loop) {
      std::set<const Edge*> visited;
      tree.ForEachNear(probe, kReach,
                       [&](const EdgeTree::Item& item) { visited.insert(item.edge); });
      EXPECT_LT(visited.size(), 8 * loops.size() / 2);
      for (const Loop& other : loops) {
        for (const Edge& edge : other)
          EXPECT_TRUE(visited.contains(&edge) || Distance(probe, edge) >= kReach);
      }
    }
  }
}

TEST(EdgeTree, FindsTheLoopsAroundEach) {
  const std::vector<Loop> loops = ScatteredLoops(100);
  const EdgeTree tree(loops);
  for (size_t loop = 0; loop < loops.size(); ++loop) {
    std::vector<size_t> around;
    for (size_t other = 0; other < loops.size(); ++other) {
      if (other != loop && Encloses(loops[other], loops[loop][0].from)) around.push_back(other);
    }
    EXPECT_EQ(tree.LoopsAround(loop), around);
  }
}

TEST(Custom, PassesTheFuzzersChecksOnSeededBytes) {
  std::mt19937 random(6);
  for (int i = 0; i < 20000; ++i) {
    std::vector<uint8_t> bytes(12 + random() % 24);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << fmt::format("{}", bytes);
  }
}

}  // namespace
}  // namespace mechc::test
