// The worker's direct measures are held to the kernel's general methods, on seeded random solids.

#include <algorithm>
#include <map>
#include <random>
#include <ranges>

#include <BRepAdaptor_Surface.hxx>
#include <BRepAlgoAPI_Common.hxx>
#include <BRepAlgoAPI_Cut.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_NurbsConvert.hxx>
#include <BRepClass_FaceClassifier.hxx>
#include <BRepGProp.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <BRep_Tool.hxx>
#include <GC_MakeArcOfCircle.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <gtest/gtest.h>

#include "worker/io/analytic_mesher.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/integrals.h"
#include "worker/kernel/order.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

class RandomSolids {
 public:
  // The solids are prisms with holes, revolves, balls and rings by turns. Each is turned and moved,
  // either as a copy, as a mirror image or by a location.
  TopoDS_Shape Next() {
    const int number = count_++;
    const double angle = number % 3 == 0 ? 2 * M_PI : Between(0.1, 6.2);
    const TopoDS_Shape solid =
        number % 4 == 0 ? BRepPrimAPI_MakePrism(Outline(true), gp_Vec(0, 0, Between(1, 30))).Shape()
        : number % 4 == 1 ? BRepPrimAPI_MakeRevol(Outline(false), gp::OY(), angle).Shape()
        : number % 4 == 2 ? BRepPrimAPI_MakeSphere(9, Between(-1.5, 0), M_PI / 2, angle).Shape()
                          : BRepPrimAPI_MakeTorus(Between(5, 20), 3, angle).Shape();
    const gp_Ax1 axis({Between(-50, 50), Between(-50, 50), 0}, {Between(-1, 1), Between(-1, 1), 1});
    gp_Trsf move = Rotation(axis, Between(0, 6));
    if (number % 5 < 2) return solid.Moved(move);
    if (number % 5 < 4) move.SetMirror(gp_Ax2(axis.Location(), axis.Direction()));
    return MovedCopy(solid, move);
  }

  double Between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

 private:
  // Its sides are lines, and arcs that bulge either way.
  TopoDS_Face Outline(bool has_holes) {
    constexpr int kSides = 7;
    const gp_XYZ centre(100, 0, 0);
    std::vector<gp_XYZ> corners;
    for (int i = 0; i < kSides; ++i) {
      const Point corner = Direction(360.0 * i / kSides) * Between(9, 12);
      corners.push_back(centre + gp_XYZ(corner.x, corner.y, 0));
    }
    BRepBuilderAPI_MakeWire wire;
    for (int i = 0; i < kSides; ++i) {
      const gp_Pnt from = corners[i];
      const gp_Pnt to = corners[(i + 1) % kSides];
      const double bulge = i % 3 == 1 ? Between(1.05, 1.3) : Between(0.85, 0.95);
      const gp_Pnt middle = centre + ((from.XYZ() + to.XYZ()) / 2 - centre) * bulge;
      wire.Add(i % 3 == 0
                   ? BRepBuilderAPI_MakeEdge(from, to).Edge()
                   : BRepBuilderAPI_MakeEdge(GC_MakeArcOfCircle(from, middle, to).Value()).Edge());
    }
    BRepBuilderAPI_MakeFace face(gp_Pln(), wire.Wire());
    for (int i = 0; has_holes && i < 2; ++i) {
      const gp_Circ rim(gp_Ax2(centre + gp_XYZ(4 * i, 0, 0), -gp::DZ()), Between(0.5, 1.8));
      face.Add(BRepBuilderAPI_MakeWire(BRepBuilderAPI_MakeEdge(rim)));
    }
    return face;
  }

  std::mt19937 random_{23};
  int count_ = 0;
};

constexpr int kRandomSolids = 20;

TEST(AnalyticFace, HasTheKernelsAdaptiveIntegrals) {
  RandomSolids solids;
  for (int trial = 0; trial < kRandomSolids; ++trial) {
    SCOPED_TRACE(trial);
    const TopoDS_Shape solid = solids.Next();
    const MassProperties ours = MassPropertiesOf(solid);
    GProp_GProps whole;
    BRepGProp::VolumePropertiesGK(solid, whole, 1e-11, false, true, true, true);
    EXPECT_NEAR(ours.volume / whole.Mass(), 1, 1e-9);
    // The kernel leaves some revolved arcs as general surfaces.
    const bool is_analytic = std::ranges::none_of(FacesOf(solid), IsFreeform);
    EXPECT_NEAR(RoughVolume(solid) / ours.volume, 1, is_analytic ? 1e-12 : 1e-3);
    EXPECT_LT(whole.CentreOfMass().Distance(ours.centroid), 1e-8);
    const double trace = ours.spread(1, 1) + ours.spread(2, 2) + ours.spread(3, 3);
    for (int i = 0; i < 9; ++i) {
      const auto [row, column] = std::div(i, 3);
      EXPECT_NEAR((row == column ? trace : 0) - ours.spread(row + 1, column + 1),
                  whole.MatrixOfInertia()(row + 1, column + 1), 1e-8 * trace);
    }
    for (size_t i = 0; const TopoDS_Face& face : FacesOf(solid)) {
      const FaceArea& measured = ours.faces.at(i++);
      if (IsFreeform(face)) continue;
      ASSERT_TRUE(AnalyticFace::Of(face).has_value());
      GProp_GProps skin;
      BRepGProp::SurfaceProperties(face, skin, 1e-12);
      for (const auto [area, centroid] : {measured, RoughAreaOf(face, AnalyticFace::Of(face))}) {
        EXPECT_NEAR(area / skin.Mass(), 1, 1e-9);
        EXPECT_LT(skin.CentreOfMass().Distance(centroid), 1e-6);
      }
    }
  }
}

TEST(AnalyticFace, HoldsWhatTheKernelsClassifierDoes) {
  RandomSolids solids;
  for (int trial = 0; trial < kRandomSolids; ++trial) {
    for (const TopoDS_Face& face : FacesOf(solids.Next())) {
      if (IsFreeform(face)) continue;
      const AnalyticFace analytic = AnalyticFace::Of(face).value();
      const BRepAdaptor_Surface surface(face);
      const auto [min, max] = analytic.bounds();
      EXPECT_LT(Length(min - Point{surface.FirstUParameter(), surface.FirstVParameter()}), 1e-9);
      EXPECT_LT(Length(max - Point{surface.LastUParameter(), surface.LastVParameter()}), 1e-9);
      for (int i = 0; i < 20; ++i) {
        const Point at{solids.Between(min.x, max.x), solids.Between(min.y, max.y)};
        EXPECT_EQ(analytic.Holds(at, 0),
                  BRepClass_FaceClassifier(face, gp_Pnt2d(at.x, at.y), 1e-9).State() == TopAbs_IN);
        EXPECT_LT(analytic.At(at).Location().Distance(surface.Value(at.x, at.y)), 1e-10);
        EXPECT_LT(analytic.At(at).Direction().Angle(NormalAt(face, at.x, at.y)), 1e-10);
      }
      EXPECT_EQ(BRepClass_FaceClassifier(face, PointWithin(face).Location(), 1e-7).State(),
                TopAbs_IN);
    }
  }
}

// On splines, the box is found by a search.
TEST(TightBounds, AreThoseOfTheSameSolidAsSplines) {
  RandomSolids solids;
  for (int trial = 0; trial < kRandomSolids; ++trial) {
    const TopoDS_Shape solid = solids.Next();
    const Bnd_Box ours = TightBounds(solid);
    const Bnd_Box searched = TightBounds(BRepBuilderAPI_NurbsConvert(MovedCopy(solid, {})));
    EXPECT_LT(ours.CornerMin().Distance(searched.CornerMin()), 1e-6) << trial;
    EXPECT_LT(ours.CornerMax().Distance(searched.CornerMax()), 1e-6) << trial;
  }
}

// Returns the sides of a face's triangles, counter-clockwise as seen from outside.
std::vector<std::pair<gp_XYZ, gp_XYZ>> SidesOfTriangles(const TopoDS_Face& face) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) patch = BRep_Tool::Triangulation(face, location);
  std::vector<std::pair<gp_XYZ, gp_XYZ>> sides;
  for (int i = 1; i <= patch->NbTriangles(); ++i) {
    const auto corner = [&](int which) {
      return patch->Node(patch->Triangle(i)(which % 3 + 1)).Transformed(location).XYZ();
    };
    for (int side = 0; side < 3; ++side) {
      auto& [from, to] = sides.emplace_back(corner(side), corner(side + 1));
      if (face.Orientation() == TopAbs_REVERSED) std::swap(from, to);
    }
  }
  return sides;
}

// Each side of a triangle must have a twin that runs the other way, through the same points.
TEST(AnalyticMesher, MakesAClosedSkinWithinTheChordError) {
  constexpr double kErrorMm = 0.02;
  const auto key = [](const gp_XYZ& at) {
    return std::array{Coarse(at.X()), Coarse(at.Y()), Coarse(at.Z())};
  };
  RandomSolids solids;
  for (int trial = 0; trial < kRandomSolids; ++trial) {
    const TopoDS_Shape solid = solids.Next();
    if (std::ranges::any_of(FacesOf(solid), IsFreeform)) continue;
    MeshAnalyticFaces(solid, {kErrorMm, 0.2});
    std::map<std::array<std::array<double, 3>, 2>, int> unpaired;
    double stray = 0;
    for (const TopoDS_Face& face : FacesOf(solid)) {
      const Surface surface(face);
      for (const auto& [from, to] : SidesOfTriangles(face)) {
        if (from.IsEqual(to, 0)) continue;
        ++unpaired[{key(from), key(to)}];
        --unpaired[{key(to), key(from)}];
        const gp_Pnt middle = (from + to) / 2;
        stray = std::max(stray, surface.Foot(middle).Location().Distance(middle));
      }
    }
    EXPECT_LT(stray, 2 * kErrorMm) << trial;
    EXPECT_EQ(std::ranges::count(unpaired | std::views::values, 0), std::ssize(unpaired)) << trial;
  }
}

// The two rods cross at right angles, so their edges are ellipses. That is a Steinmetz solid.
TEST(MassProperties, AreExactOnCylindersWithSlantedEdges) {
  const auto rod = [](const gp_Dir& way) {
    return BRepPrimAPI_MakeCylinder(gp_Ax2(way.XYZ() * -5, way), 3, 10).Shape();
  };
  const MassProperties shared = MassPropertiesOf(BRepAlgoAPI_Common(rod(gp::DX()), rod(gp::DY())));
  EXPECT_NEAR(shared.volume, 16.0 / 3 * 27, 1e-4);
  EXPECT_NEAR(shared.area, 16 * 9, 1e-4);
  EXPECT_NEAR(shared.spread(3, 3), 16.0 / 15 * 243, 1e-3);
}

// An antiderivative would lose all its digits on so short an arc of so large a circle.
TEST(MassProperties, KeepTheirDigitsOnAShallowArc) {
  constexpr double kRadius = 1e4;
  const TopoDS_Shape block = BRepPrimAPI_MakeBox(gp_Pnt(-1, 0, 0), gp_Pnt(1, 2, 1));
  const TopoDS_Shape roller =
      BRepPrimAPI_MakeCylinder(gp_Ax2({0, kRadius + 1, -1}, gp::DZ()), kRadius, 3);
  const MassProperties rest = MassPropertiesOf(BRepAlgoAPI_Cut(block, roller));
  EXPECT_NEAR(rest.volume, 2 + 1 / (3 * kRadius), 1e-9);
  EXPECT_NEAR(rest.spread(1, 1), 2.0 / 3 + 1 / (5 * kRadius), 1e-9);
}

}  // namespace
}  // namespace mechc::worker
