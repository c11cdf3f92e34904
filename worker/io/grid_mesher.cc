#include "worker/io/grid_mesher.h"

#include <algorithm>
#include <array>

#include <BRepMesh_Context.hxx>
#include <BRepMesh_DefaultRangeSplitter.hxx>
#include <BRepMesh_DelabellaMeshAlgoFactory.hxx>
#include <BRepMesh_DelaunayBaseMeshAlgo.hxx>
#include <BRepMesh_DelaunayDeflectionControlMeshAlgo.hxx>
#include <BRepMesh_FaceDiscret.hxx>

namespace mechc::worker {
namespace {

class CurvatureGrid : public BRepMesh_DefaultRangeSplitter {
 public:
  void Reset(const IMeshData::IFaceHandle& face, const IMeshTools_Parameters& parameters) override {
    BRepMesh_DefaultRangeSplitter::Reset(face, parameters);
    chord_error_ = parameters.DeflectionInterior;
    radians_per_chord_ = parameters.Angle;
  }

  Handle(IMeshData::ListOfPnt2d)
      GenerateSurfaceNodes(const IMeshTools_Parameters& /*parameters*/) const override {
    Handle(IMeshData::ListOfPnt2d) nodes = new IMeshData::ListOfPnt2d;
    for (int i = 1; i < cells_[0]; ++i) {
      for (int j = 1; j < cells_[1]; ++j)
        nodes->Append(At(1.0 * i / cells_[0], 1.0 * j / cells_[1]));
    }
    return nodes;
  }

 protected:
  // The kernel triangulates in parameters that are divided by its delta. This makes the cells
  // square.
  void computeDelta(double length_u, double length_v) override {
    CountCells();
    const double side = std::max(length_u / cells_[0], length_v / cells_[1]);
    myDelta = {Width() / (side * cells_[0]), Height() / (side * cells_[1])};
  }

 private:
  double Width() const { return myRangeU.second - myRangeU.first; }
  double Height() const { return myRangeV.second - myRangeV.first; }
  gp_Pnt2d At(double across, double up) const {
    return {myRangeU.first + Width() * across, myRangeV.first + Height() * up};
  }

  // Chooses enough cells for each one's diagonal to stay within the chord error of the face. A
  // chord strays by an eighth of its length squared, times the face's curvature along it.
  void CountCells() {
    constexpr int kSamples = 12;
    constexpr double kMostCells = 200;
    std::array cells{1.0, 1.0};
    double twist = 0;
    for (int i = 0; i < kSamples; ++i) {
      for (int j = 0; j < kSamples; ++j) {
        const gp_Pnt2d at = At((i + 0.5) / kSamples, (j + 0.5) / kSamples);
        gp_Pnt point;
        std::array<gp_Vec, 2> way;
        std::array<gp_Vec, 3> bend;
        GetSurface()->D2(at.X(), at.Y(), point, way[0], way[1], bend[0], bend[1], bend[2]);
        const gp_Vec normal = way[0].Crossed(way[1]);
        if (normal.Magnitude() < gp::Resolution()) continue;
        const auto rise = [&](int k) { return std::abs(bend.at(k).Dot(normal.Normalized())); };
        twist = std::max(twist, rise(2) * Width() * Height());
        for (const int k : {0, 1}) {
          const double range = k == 0 ? Width() : Height();
          cells.at(k) = std::max({cells.at(k), range * std::sqrt(rise(k) / (4 * chord_error_)),
                                  range * rise(k) / way.at(k).Magnitude() / radians_per_chord_});
        }
      }
    }
    const double more = std::max(1.0, std::sqrt(twist / (4 * chord_error_ * cells[0] * cells[1])));
    for (const int k : {0, 1})
      cells_.at(k) = static_cast<int>(std::ceil(std::min(cells.at(k) * more, kMostCells)));
  }

  double chord_error_ = 0;
  double radians_per_chord_ = 0;
  std::array<int, 2> cells_{};
};

class GridFactory : public BRepMesh_DelabellaMeshAlgoFactory {
 public:
  Handle(IMeshTools_MeshAlgo)
      GetAlgo(GeomAbs_SurfaceType type, const IMeshTools_Parameters& parameters) const override {
    if (type <= GeomAbs_Cylinder || type == GeomAbs_Sphere)
      return BRepMesh_DelabellaMeshAlgoFactory::GetAlgo(type, parameters);
    return new BRepMesh_DelaunayDeflectionControlMeshAlgo<CurvatureGrid,
                                                          BRepMesh_DelaunayBaseMeshAlgo>;
  }
};

}  // namespace

Handle(IMeshTools_Context) GridMesher() {
  Handle(IMeshTools_Context) context = new BRepMesh_Context(IMeshTools_MeshAlgoType_Delabella);
  context->SetFaceDiscret(new BRepMesh_FaceDiscret(new GridFactory));
  return context;
}

}  // namespace mechc::worker
