// The checks that spare the kernel work are held to the kernel's own, and given broken solids.

#include <algorithm>
#include <random>

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepBuilderAPI_NurbsConvert.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCone.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Surface.hxx>
#include <IntCurvesFace_Intersector.hxx>
#include <TopoDS_Iterator.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <gtest/gtest.h>

#include "worker/checks/probe.h"
#include "worker/checks/validity.h"
#include "worker/kernel/face_rays.h"

namespace mechc::worker {
namespace {

TopoDS_Shape Bored(const TopoDS_Shape& solid, double radius = 3) {
  const gp_Ax2 slanted({-8, -1, -20}, {0.5, 0.1, 1});
  return BRepAlgoAPI_Cut(solid, BRepPrimAPI_MakeCylinder(slanted, radius, 50).Shape()).Shape();
}

Shapes CurvedSolids() {
  return {BRepPrimAPI_MakeSphere(8), BRepPrimAPI_MakeCone(9, 0, 12), BRepPrimAPI_MakeTorus(6, 3),
          BRepBuilderAPI_NurbsConvert(BRepPrimAPI_MakeCone(9, 5, 8).Shape())};
}

TEST(FaceRays, CrossWhereTheKernelSaysTheyDo) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(-6, 6);
  const auto any = [&] {
    return gp_XYZ{coordinate(random), coordinate(random), coordinate(random)};
  };
  size_t count = 0;
  for (const TopoDS_Shape& solid : CurvedSolids()) {
    for (const TopoDS_Face& face : FacesOf(Bored(solid))) {
      const FaceRays rays(face);
      IntCurvesFace_Intersector kernel(face, Precision::Confusion());
      for (int trial = 0; trial < 40; ++trial) {
        const gp_Pnt start = any();
        const gp_Lin line(start, gp_Dir(any()));
        std::vector<double> crossings = rays.Crossings(line);
        std::ranges::sort(crossings);
        kernel.Perform(line, -100, 100);
        ASSERT_EQ(std::ssize(crossings), kernel.NbPnt());
        for (int i = 0; i < kernel.NbPnt(); ++i)
          EXPECT_NEAR(crossings[i], kernel.WParameter(i + 1), 1e-5);
        count += crossings.size();
      }
    }
  }
  EXPECT_GT(count, 200);
}

TEST(Probe, FindsABoreThatIsALittleNarrowInAnySurface) {
  const gp_Ax2 slanted({-8, -1, -20}, {0.5, 0.1, 1});
  const Shapes drill{BRepPrimAPI_MakeCylinder(slanted, 3, 50)};
  for (const TopoDS_Shape& solid : CurvedSolids()) {
    EXPECT_TRUE(AgreesAlongLines(BOPAlgo_CUT, solid, drill, Bored(solid)));
    EXPECT_FALSE(AgreesAlongLines(BOPAlgo_CUT, solid, drill, Bored(solid, 2.99)));
    EXPECT_FALSE(AgreesAlongLines(BOPAlgo_CUT, solid, drill, solid));
  }
}

// The face is left out if the other is null.
TopoDS_Shape WithFaceReplaced(const TopoDS_Shape& solid, const TopoDS_Face& face,
                              const TopoDS_Shape& other) {
  const BRep_Builder builder;
  TopoDS_Shell shell;
  builder.MakeShell(shell);
  for (const TopoDS_Face& each : FacesOf(solid)) {
    if (!each.IsSame(face)) builder.Add(shell, each);
  }
  if (!other.IsNull()) builder.Add(shell, other);
  TopoDS_Solid result;
  builder.MakeSolid(result);
  builder.Add(result, shell);
  return result;
}

// Each fault is in a face that a cut has made, or in how that joins the faces that it left.
TEST(Validity, IsLostByAFaultBesideSoundFaces) {
  const TopoDS_Shape block = BRepPrimAPI_MakeBox({-15, -15, -5}, 30, 30, 10);
  const Shapes sound = PartsOf(block, TopAbs_FACE);
  const TopoDS_Shape right = PartsOf(Bored(block), TopAbs_SOLID).front();
  EXPECT_TRUE(IsValidGiven(sound, right));

  int count = 0;
  for (const TopoDS_Face& face : FacesOf(right)) {
    if (std::ranges::count(sound, face) > 0) continue;
    TopoDS_Face astray = TopoDS::Face(face.EmptyCopied());
    for (TopoDS_Iterator wires(face); wires.More(); wires.Next())
      BRep_Builder().Add(astray, wires.Value());
    BRep_Builder().UpdateFace(
        astray, Handle(Geom_Surface)::DownCast(BRep_Tool::Surface(face)->Translated({0.1, 0, 0.1})),
        {}, Precision::Confusion());
    EXPECT_TRUE(IsValidGiven(sound, WithFaceReplaced(right, face, face)));
    for (const TopoDS_Shape& spoiled : {TopoDS_Shape(), face.Reversed(), TopoDS_Shape(astray)}) {
      const TopoDS_Shape wrong = WithFaceReplaced(right, face, spoiled);
      EXPECT_FALSE(BRepCheck_Analyzer(wrong).IsValid());
      EXPECT_FALSE(IsValidGiven(sound, wrong));
      ++count;
    }
  }
  EXPECT_EQ(count, 9);
}

// The outline goes twice round its centre, so all its sides look away from there.
TEST(Crossing, IsFoundInAPrismOfAFivePointedStar) {
  for (const int turns : {1, 2}) {
    BRepBuilderAPI_MakePolygon outline;
    for (int i = 0; i < 5; ++i) {
      const Point corner = Direction(72.0 * turns * i) * 10;
      outline.Add({corner.x, corner.y, 0});
    }
    outline.Close();
    const TopoDS_Face base = BRepBuilderAPI_MakeFace(gp_Pln(), outline.Wire(), /*Inside=*/false);
    EXPECT_EQ(CrossesItself(BRepPrimAPI_MakePrism(base, gp_Vec(0, 0, 50))), turns == 2);
  }
}

}  // namespace
}  // namespace mechc::worker
