// Seeded booleans of round and freeform solids, which put loops over seams and poles.
#pragma once

#include <random>

#include <BRepAlgoAPI_Common.hxx>
#include <BRepAlgoAPI_Cut.hxx>
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_NurbsConvert.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCone.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <gp_Ax3.hxx>
#include <gp_Elips.hxx>

#include "worker/kernel/shapes.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {

class RandomBooleans {
 public:
  explicit RandomBooleans(unsigned seed) : random_(seed), is_tidy_(seed % 3 != 0) {}

  // The result may be empty, or not valid.
  TopoDS_Shape Next() {
    const TopoDS_Shape one = Placed(Primitive(Pick(8)));
    const TopoDS_Shape other = Placed(Primitive(Pick(4)));
    const int operation = Pick(4);
    if (operation == 0) return BRepAlgoAPI_Common(one, other);
    if (operation == 1) return BRepAlgoAPI_Fuse(one, other);
    return BRepAlgoAPI_Cut(one, other);
  }

 private:
  int Pick(int count) { return static_cast<int>(random_() % count); }

  // Whole numbers make faces touch and coincide, as a designer's do.
  double Between(int least, int most) {
    return least + Pick(most - least + 1) + (is_tidy_ ? 0 : Pick(1000) / 1000.0);
  }

  static TopoDS_Face Oval(const gp_Ax2& axes, double radius) {
    return BRepBuilderAPI_MakeFace(
        BRepBuilderAPI_MakeWire(BRepBuilderAPI_MakeEdge(gp_Elips(axes, radius, radius / 2))));
  }

  TopoDS_Shape Primitive(int kind) {
    const double size = Between(3, 9);
    const double height = Between(6, 20);
    const double turn = Radians(Pick(3) > 0 ? 360 : 90 * Between(1, 3));
    const gp_Ax2 below({0, 0, -height / 2}, gp::DZ());
    switch (kind) {
      case 0:
        return BRepPrimAPI_MakeBox({-size, -4, -height / 2}, 2 * size, 12, height);
      case 1:
        return BRepPrimAPI_MakeCylinder(below, size - 1, 2 * height, turn);
      case 2:
        return BRepPrimAPI_MakeCone(below, size, Pick(3), height, turn);
      case 3:
        return BRepPrimAPI_MakeSphere(size, turn);
      case 4:
        return BRepPrimAPI_MakeTorus(size + 2, Between(2, 3), turn);
      case 5:
        return BRepPrimAPI_MakePrism(Oval(below, size), gp_Vec(Pick(3), 0, height));
      case 6:
        return BRepPrimAPI_MakeRevol(Oval({{size + 2, 0, 0}, gp::DY()}, 3), gp::OZ(), turn);
      default:
        return BRepBuilderAPI_NurbsConvert(BRepPrimAPI_MakeCylinder(below, size, height, turn));
    }
  }

  TopoDS_Shape Placed(const TopoDS_Shape& solid) {
    const auto vector = [&](int most) {
      const std::array xyz{Between(-most, most), Between(-most, most), Between(-most, most)};
      return gp_XYZ(xyz[0], xyz[1], xyz[2]);
    };
    const gp_Dir axis = is_tidy_ ? std::array{gp::DX(), gp::DZ(), gp::DZ(), -gp::DZ()}[Pick(4)]
                                 : gp_Dir(vector(5) + gp_XYZ(0.0005, 0, 0));
    gp_Trsf place;
    place.SetDisplacement(gp::XOY(), gp_Ax3(vector(Pick(4)), axis));
    gp_Trsf mirror;
    if (Pick(3) == 0) mirror.SetMirror(gp::ZOX());
    return MovedCopy(solid, place * mirror);
  }

  std::mt19937 random_;
  bool is_tidy_;
};

}  // namespace mechc::worker
