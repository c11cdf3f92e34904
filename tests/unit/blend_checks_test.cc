// Each check of a blend passes the right solid, and is then given one that is valid, but wrong.

#include <algorithm>

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <gtest/gtest.h>

#include "worker/blend/tools.h"
#include "worker/checks/blend_volume.h"
#include "worker/checks/crossings.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

// The blend is of the edge along the x axis, of a block that lies above and behind it.
class BlendChecks : public testing::Test {
 protected:
  static TopoDS_Shape Block(double height = 10) { return BRepPrimAPI_MakeBox(40, 20, height); }

  Body Sharp(const TopoDS_Shape& shape) const { return {shape, stock_}; }

  static Blending Along(const Body& body, bool is_chamfer, std::array<double, 2> sizes) {
    std::vector<Crease> creases = CreasesOf(body.shape());
    std::erase_if(creases, [](const Crease& crease) {
      return !Ruler({crease.edge}).IsWithin(kSameMm, {20, 0, 0});
    });
    return {is_chamfer, sizes, creases};
  }

  static Blending Fillet(const Body& body, double radius) {
    return Along(body, false, {radius, radius});
  }

  Body Cut(const Body& body, const Shapes& tools) const {
    return Trimmed(body,
                   Mapped(tools, [&](const TopoDS_Shape& tool) { return Body(tool, blend_); }));
  }

  Body Made(const Body& body, const Blending& blending) const {
    return Cut(body, ToolsFor(blending, body.shape()).cutters);
  }

  Body FilletedByKernel(const Body& body, double radius) const {
    BRepFilletAPI_MakeFillet kernel(body.shape());
    kernel.Add(radius, Fillet(body, radius).creases.front().edge);
    return body.Becoming(
        kernel.Shape(), [&](const TopoDS_Shape& face) -> auto& { return kernel.Modified(face); },
        blend_);
  }

  BlendResult Result(const Body& before, const Body& after, const Blending& blending) const {
    return {before, after, blending, blend_, Fit::kConstructed};
  }

  Shapes NewFaces(const Body& body) const {
    Shapes faces = PartsOf(body.shape(), TopAbs_FACE);
    std::erase_if(faces, [&](const TopoDS_Shape& face) { return &body.MakerOf(face) != &blend_; });
    return faces;
  }

  part::Step stock_;
  part::Step blend_;
  Body block_ = Sharp(Block());
  Blending fillet_ = Fillet(block_, 3);
  Body filleted_ = FilletedByKernel(block_, 3);
};

TEST_F(BlendChecks, PassAFilletHoweverItWasMade) {
  EXPECT_NO_THROW(CheckBlend(Result(block_, filleted_, fillet_)));
  EXPECT_NO_THROW(CheckBlend(Result(block_, Made(block_, fillet_), fillet_)));
}

TEST_F(BlendChecks, FindAnEdgeLeftSharp) {
  EXPECT_THROW(CheckEdgesGone(Result(block_, block_, fillet_)), Unsound);
}

TEST_F(BlendChecks, FindARadiusThatIsALittleOff) {
  for (const double radius : {2.999, 3.001})
    EXPECT_THROW(CheckBlendFaces(Result(block_, FilletedByKernel(block_, radius), fillet_)),
                 Unsound);
}

TEST_F(BlendChecks, FindABevelWhoseSidesAreSwapped) {
  const Blending chamfer = Along(block_, true, {2, 3});
  const Body swapped = Made(block_, Along(block_, true, {3, 2}));
  EXPECT_NO_THROW(CheckBlendFaces(Result(block_, Made(block_, chamfer), chamfer)));
  EXPECT_THROW(CheckBlendFaces(Result(block_, swapped, chamfer)), Unsound);
}

TEST_F(BlendChecks, FindAChamferInPlaceOfAFillet) {
  const Body chamfered = Made(block_, Along(block_, true, {3, 3}));
  EXPECT_THROW(CheckBlendFaces(Result(block_, chamfered, fillet_)), Unsound);
}

TEST_F(BlendChecks, FindAVolumeThatTheEdgesDoNotExplain) {
  const auto check = [&](const Body& after) {
    const BlendResult result = Result(block_, after, fillet_);
    CheckBlendVolume(result, CheckBlendFaces(result));
  };
  EXPECT_NO_THROW(check(filleted_));
  // The blend's own face is right in both, but one block has gained a layer and one has lost it.
  for (const double height : {9.97, 10.03})
    EXPECT_THROW(check(FilletedByKernel(Sharp(Block(height)), 3)), Unsound);
}

TEST_F(BlendChecks, FindAHoleThatWasDropped) {
  const TopoDS_Shape drill = BRepPrimAPI_MakeCylinder(gp_Ax2({20, 10, 2}, gp::DZ()), 1, 20);
  const Body drilled = Sharp(BRepAlgoAPI_Cut(Block(), drill));
  const Blending fillet = Fillet(drilled, 3);
  EXPECT_NO_THROW(CheckNoFaceLost(Result(drilled, Made(drilled, fillet), fillet)));
  EXPECT_THROW(CheckNoFaceLost(Result(drilled, filleted_, fillet)), Unsound);
}

TEST_F(BlendChecks, FindABlendThatIsTallerThanItsWall) {
  const auto check = [&](double radius) {
    const Blending fillet = Fillet(block_, radius);
    const Body after = Made(block_, fillet);
    CheckSidesTouched(Result(block_, after, fillet), NewFaces(after));
  };
  EXPECT_NO_THROW(check(10));
  EXPECT_THROW(check(10.1), Unsound);
}

// The cavity's nearest edge is 0.71 mm from the block's, so a radius of 1.71 reaches it.
class HollowBlendChecks : public BlendChecks {
 protected:
  Body hollow_ =
      Sharp(BRepAlgoAPI_Cut(Block(), BRepPrimAPI_MakeBox({5, 0.5, 0.5}, 30, 9, 9).Shape()));
};

TEST_F(HollowBlendChecks, FindACutThatOpensACavity) {
  const auto check = [&](double radius) {
    const Blending fillet = Fillet(hollow_, radius);
    const Body after = Made(hollow_, fillet);
    CheckNoBreakthrough(Result(hollow_, after, fillet), NewFaces(after));
  };
  EXPECT_NO_THROW(check(1.6));
  EXPECT_THROW(check(1.8), Unsound);
}

TEST_F(HollowBlendChecks, FindAFaceThatPassesThroughACavity) {
  EXPECT_NO_THROW(CheckNewFacesCrossNone(FilletedByKernel(hollow_, 1.6), blend_));
  const Body crossed = FilletedByKernel(hollow_, 1.8);
  EXPECT_THROW(CheckNewFacesCrossNone(crossed, blend_), Unsound);
}

}  // namespace
}  // namespace mechc::worker
