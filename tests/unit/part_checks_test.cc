// The worker's checks are each given a solid that is valid, but wrong.

#include <algorithm>
#include <random>

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <gtest/gtest.h>

#include "worker/checks/probe.h"
#include "worker/checks/wall_volume.h"
#include "worker/checks/walls.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

TopoDS_Shape Less(const TopoDS_Shape& object, const Shapes& tools) {
  return BRepAlgoAPI_Cut(object, Together(tools)).Shape();
}

TopoDS_Shape Rod(const gp_Pnt& base, double radius, double height) {
  return BRepPrimAPI_MakeCylinder(gp_Ax2(base, gp::DZ()), radius, height);
}

TopoDS_Shape Dome(double radius) { return BRepPrimAPI_MakeSphere(radius, 0, std::acos(0.0)); }

void CheckOpenBelow(const TopoDS_Shape& solid, const TopoDS_Shape& cavity, double thickness) {
  const std::vector<TopoDS_Face> faces = FacesOf(solid);
  const TopoDS_Face floor =
      *std::ranges::find_if(faces, [](const TopoDS_Face& face) { return LiesIn(face, gp::OZ()); });
  Shapes walls = PartsOf(solid, TopAbs_FACE);
  std::erase(walls, floor);
  CheckWalls(solid, walls, {floor}, Less(solid, {cavity}), thickness);
}

TEST(Probe, FindsOneWrongHoleAmongMany) {
  const TopoDS_Shape plate = BRepPrimAPI_MakeBox(120, 120, 5);
  std::vector<gp_Pnt> bases;
  Shapes drills;
  for (int x = 5; x < 120; x += 10) {
    for (int y = 5; y < 120; y += 10) drills.push_back(Rod(bases.emplace_back(x, y, -1), 1, 7));
  }
  EXPECT_TRUE(AgreesAlongLines(BOPAlgo_CUT, plate, drills, Less(plate, drills)));

  std::mt19937 random(1);
  for (int trial = 0; trial < 4; ++trial) {
    const size_t wrong = random() % drills.size();
    Shapes cut = drills;
    cut[wrong] = trial % 2 == 0 ? Rod(bases[wrong], 1, 0.5) : Rod(bases[wrong], 0.9, 7);
    EXPECT_FALSE(AgreesAlongLines(BOPAlgo_CUT, plate, drills, Less(plate, cut))) << trial;
  }
}

TEST(Probe, FindsAFloorThatIsALittleOff) {
  const TopoDS_Shape block = BRepPrimAPI_MakeBox(100, 100, 50);
  const auto drill = [](double floor) { return Shapes{Rod({50, 50, floor}, 1, 60)}; };
  EXPECT_TRUE(AgreesAlongLines(BOPAlgo_CUT, block, drill(5), Less(block, drill(5))));
  EXPECT_FALSE(AgreesAlongLines(BOPAlgo_CUT, block, drill(5), Less(block, drill(5.01))));
}

TEST(Walls, MustHaveTheirThickness) {
  EXPECT_NO_THROW(CheckOpenBelow(Dome(17), Dome(14.5), 2.5));
  EXPECT_THROW(CheckOpenBelow(Dome(17), Dome(14.51), 2.5), Unsound);
  EXPECT_THROW(CheckOpenBelow(Dome(17), Dome(14.49), 2.5), Unsound);
}

TEST(Walls, HaveNoStraightBandInsideACurvedRim) {
  const TopoDS_Shape upper = Less(Dome(14.5), {Rod({0, 0, 0}, 20, 2.5)});
  const TopoDS_Shape band = Rod({0, 0, 0}, std::sqrt(14.5 * 14.5 - 2.5 * 2.5), 2.5);
  EXPECT_THROW(CheckOpenBelow(Dome(17), BRepAlgoAPI_Fuse(upper, band), 2.5), Unsound);
}

TEST(Walls, HaveVoidBehindThemWhereverThereIsRoom) {
  const TopoDS_Shape tower = BRepPrimAPI_MakeBox(20, 20, 60);
  const auto cavity = [](double top) {
    return BRepPrimAPI_MakeBox({2, 2, 0}, 16, 16, top).Shape();
  };
  EXPECT_NO_THROW(CheckOpenBelow(tower, cavity(58), 2));
  EXPECT_THROW(CheckOpenBelow(tower, cavity(57.9), 2), Unsound);
}

TEST(Walls, HaveTheVolumeThatTheirAreasAndEdgesGive) {
  const TopoDS_Shape cube = BRepPrimAPI_MakeBox(40, 40, 40);
  const part::Step shell;
  const auto check = [&](double side) {
    const Body hollowed(Less(cube, {BRepPrimAPI_MakeBox({1, 1, 1}, side, side, side)}), shell);
    CheckWallVolume(cube, PartsOf(cube, TopAbs_FACE), hollowed, 1, 6 * side * side);
  };
  EXPECT_NO_THROW(check(38));
  EXPECT_THROW(check(37.95), Unsound);
  EXPECT_THROW(check(38.05), Unsound);
}

}  // namespace
}  // namespace mechc::worker
