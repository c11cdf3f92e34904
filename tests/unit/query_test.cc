// Queries are answered on solids whose faces and edges can be counted by hand.

#include <random>

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepGProp.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <GProp_GProps.hxx>
#include <gtest/gtest.h>

#include "worker/io/notices.h"
#include "worker/kernel/transforms.h"
#include "worker/query/edges.h"
#include "worker/query/faces.h"

namespace mechc::worker {
namespace {

using part::EdgeQuery;

part::Vector VectorOf(const gp_XYZ& value) {
  return {part::Number::Constant(value.X()), part::Number::Constant(value.Y()),
          part::Number::Constant(value.Z())};
}

// This is a 40 x 20 x 10 block. A step 4 deep is cut from its half past x = 20, and a hole of
// radius 3 goes through its other half.
TopoDS_Shape Stair() {
  const TopoDS_Shape stair = BRepAlgoAPI_Cut(BRepPrimAPI_MakeBox(40, 20, 10),
                                             BRepPrimAPI_MakeBox({20, -1, 6}, 30, 30, 30));
  return BRepAlgoAPI_Cut(stair, BRepPrimAPI_MakeCylinder(gp_Ax2({10, 10, -1}, gp::DZ()), 3, 20));
}

const part::History& OneStep() {
  static part::History history;
  history.steps.resize(1);
  return history;
}

Body BodyOf(const TopoDS_Shape& shape) { return {shape, OneStep().steps.front()}; }

part::FaceQuery Looking(const gp_XYZ& way) { return {part::FaceQuery::kFacing, VectorOf(way)}; }

double SelectedLength(const EdgeQuery& query, const TopoDS_Shape& shape = Stair()) {
  Shapes edges;
  for (const Crease& crease : Select(BodyOf(shape), query, {OneStep(), "edges"}))
    edges.push_back(crease.edge);
  GProp_GProps properties;
  BRepGProp::LinearProperties(Together(edges), properties);
  return properties.Mass();
}

std::optional<Reason> ReasonFor(const EdgeQuery& query) try {
  SelectedLength(query);
  return std::nullopt;
} catch (const Rejected& rejected) {
  return rejected.violation.reason;
}

EdgeQuery Facing(const gp_XYZ& way) {
  return {.rule = EdgeQuery::kOfFaces, .faces = {Looking(way)}};
}
EdgeQuery Along(const gp_XYZ& way) { return {EdgeQuery::kParallel, VectorOf(way)}; }
EdgeQuery Near(const gp_XYZ& point) { return {EdgeQuery::kNear, VectorOf(point)}; }

constexpr double kRim = 2 * std::numbers::pi * 3;
constexpr double kStraightLength = 2 * 100 + 6 * 20;
constexpr double kClose = 1e-9;

TEST(FaceQuery, PicksOnlyTheOutermostFaces) {
  const std::vector<TopoDS_Face> faces =
      Select(BodyOf(Stair()), Looking({0, 0, 7}), {OneStep(), "faces"});
  ASSERT_EQ(faces.size(), 1);
  GProp_GProps properties;
  BRepGProp::SurfaceProperties(faces[0], properties);
  EXPECT_NEAR(properties.Mass(), 20 * 20 - std::numbers::pi * 3 * 3, kClose);
  EXPECT_TRUE(Select(BodyOf(Stair()), Looking({0, 1, 1}), {OneStep(), "faces"}).empty());
}

TEST(EdgeQuery, PicksByShapeAndNeverASeam) {
  EXPECT_NEAR(SelectedLength({EdgeQuery::kEvery}), kStraightLength + 2 * kRim, kClose);
  EXPECT_NEAR(SelectedLength({EdgeQuery::kStraight}), kStraightLength, kClose);
  EXPECT_NEAR(SelectedLength({EdgeQuery::kCircular}), 2 * kRim, kClose);
  EXPECT_NEAR(SelectedLength({EdgeQuery::kConcave}), 20, kClose);
  EXPECT_NEAR(SelectedLength({EdgeQuery::kConvex}), kStraightLength - 20 + 2 * kRim, kClose);
  EXPECT_NEAR(SelectedLength(Along({0, 0, -1})), 2 * (10 + 4 + 6), kClose);
}

TEST(EdgeQuery, CombinesItsTerms) {
  const std::vector terms{Facing({0, 0, 1}), Along({0, 1, 0})};
  EXPECT_NEAR(SelectedLength({.rule = EdgeQuery::kAllOf, .terms = terms}), 2 * 20, kClose);
  EXPECT_NEAR(SelectedLength({.rule = EdgeQuery::kAnyOf, .terms = terms}), 8 * 20 + kRim, kClose);
}

TEST(EdgeQuery, RejectsATieUnlessAnotherTermSettlesIt) {
  EXPECT_EQ(ReasonFor(Near({0, 0, 0})), Reason::kAmbiguous);
  EXPECT_NEAR(
      SelectedLength({.rule = EdgeQuery::kAllOf, .terms = {Near({0, 0, 0}), Along({1, 0, 0})}}), 40,
      kClose);
}

TEST(EdgeQuery, RejectsAFarPointAndAnEmptyChoice) {
  EXPECT_EQ(ReasonFor(Near({500, 10, 0})), Reason::kOutOfRange);
  EXPECT_EQ(ReasonFor(Along({1, 1, 0})), Reason::kTouchesNothing);
}

TEST(EdgeQuery, PicksTheSameEdgesHoweverTheSolidIsTurnedOrMirrored) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-3, 3);
  for (int trial = 0; trial < 10; ++trial) {
    const gp_Ax2 axes({any(random), any(random), any(random)},
                      {any(random), any(random), any(random)});
    gp_Trsf transform;
    transform.SetRotation(axes.Axis(), any(random));
    if (trial % 2 == 1) transform.SetMirror(axes);
    const TopoDS_Shape shape = Transformed(Stair(), transform);
    EXPECT_NEAR(SelectedLength(Facing(gp::DZ().Transformed(transform).XYZ()), shape), 80 + kRim,
                kClose);
    EXPECT_NEAR(SelectedLength(Near(gp_Pnt(21, 10, 7).Transformed(transform).XYZ()), shape), 20,
                kClose);
    EXPECT_NEAR(SelectedLength({EdgeQuery::kConcave}, shape), 20, kClose);
  }
}

}  // namespace
}  // namespace mechc::worker
