// A part's STEP file is read back, unless its faces leave a reader nothing to get wrong.

#include <sstream>

#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPControl_Controller.hxx>
#include <STEPControl_Reader.hxx>
#include <TopoDS_Vertex.hxx>
#include <gtest/gtest.h>

#include "tests/unit/random_booleans.h"
#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/step/exact_faces.h"
#include "worker/step/part_step_file.h"

namespace mechc::worker {
namespace {

class PartStep : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    Message::DefaultMessenger()->ChangePrinters().Clear();
    STEPControl_Controller::Init();
  }
};

bool AreSoundSolids(const TopoDS_Shape& shape) {
  const Shapes solids = PartsOf(shape, TopAbs_SOLID);
  return !solids.empty() && std::ranges::all_of(solids, IsValid);
}

bool ReadsAs(const TopoDS_Shape& solids, const std::string& step) {
  std::istringstream file(step);
  STEPControl_Reader reader;
  reader.ReadStream("", file);
  if (reader.TransferRoots() != 1 || !AreSoundSolids(reader.OneShape())) return false;
  const MassProperties wanted = MassPropertiesOf(solids);
  const MassProperties found = MassPropertiesOf(reader.OneShape());
  return std::abs(found.volume - wanted.volume) < 1e-5 * std::max(wanted.volume, wanted.area) &&
         std::abs(found.area / wanted.area - 1) < 1e-5 &&
         (found.centroid - wanted.centroid).Modulus() < 1e-4;
}

// A box takes a corner from the ball, and one of its edges runs through a pole.
TopoDS_Shape NotchedBall() {
  return BRepAlgoAPI_Cut(BRepPrimAPI_MakeSphere(17), BRepPrimAPI_MakeBox({0, 0, 5}, 20, 20, 20));
}

TEST_F(PartStep, IsRefusedUnlessItReadsBackWithTheReportsProperties) {
  const TopoDS_Shape ball = NotchedBall();
  const MassProperties right = MassPropertiesOf(ball);
  EXPECT_TRUE(ReadsAs(ball, WritePartStep(ball, right, {"ball"})));
  std::array wrong{right, right, right};
  wrong[0].volume *= 1.00002;
  wrong[1].area *= 1.00002;
  wrong[2].centroid += gp_XYZ(0.001, 0, 0);
  for (const MassProperties& each : wrong)
    EXPECT_THROW(WritePartStep(ball, each, {"ball"}), Unsound);
}

TEST_F(PartStep, ReadsBackWheneverItIsTakenToBeExact) {
  int exact = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const TopoDS_Shape solids = RandomBooleans(seed).Next();
    if (!AreSoundSolids(solids) || !IsExactInStep(solids)) continue;
    ++exact;
    EXPECT_TRUE(ReadsAs(solids, WritePartStep(solids, MassPropertiesOf(solids), {"a"}))) << seed;
  }
  EXPECT_GE(exact, 30);
}

TEST_F(PartStep, IsNotTakenToBeExactWhereTheReaderGoesWrong) {
  for (const unsigned seed : {12, 18, 61, 150, 250, 396}) {
    const TopoDS_Shape solids = RandomBooleans(seed).Next();
    EXPECT_FALSE(ReadsAs(solids, WriteStep(solids, {"a"}, {.has_pcurves = true}))) << seed;
    EXPECT_FALSE(IsExactInStep(solids)) << seed;
  }
}

TEST_F(PartStep, IsJudgedByItsTrueGapsAndNotByItsTolerances) {
  const TopoDS_Shape cone = BRepPrimAPI_MakeCone(5, 2, 8);
  const TopoDS_Vertex vertex = TopoDS::Vertex(PartsOf(cone, TopAbs_VERTEX).front());
  BRep_Builder().UpdateVertex(vertex, 1e-3);
  EXPECT_TRUE(IsExactInStep(cone));
  BRep_Builder().UpdateVertex(vertex, BRep_Tool::Pnt(vertex).Translated({1e-4, 0, 0}), 1e-3);
  EXPECT_FALSE(IsExactInStep(cone));
}

TEST_F(PartStep, KeepsAVoidAndThePlaceOfASharedSolid) {
  const TopoDS_Shape hollow =
      BRepAlgoAPI_Cut(BRepPrimAPI_MakeBox({-9, -9, -9}, 18, 18, 30), BRepPrimAPI_MakeTorus(5, 2));
  const TopoDS_Shape pair =
      Together({hollow, hollow.Moved(Shift({40, 0, 0}) * Rotation(gp::OX(), 1))});
  const std::string step = WritePartStep(pair, MassPropertiesOf(pair), {"pair"});
  EXPECT_NE(step.find("BREP_WITH_VOIDS('pair'"), std::string::npos);
  EXPECT_TRUE(ReadsAs(pair, step));
}

}  // namespace
}  // namespace mechc::worker
