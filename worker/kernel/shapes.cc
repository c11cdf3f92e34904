#include "worker/kernel/shapes.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepClass3d_SolidClassifier.hxx>
#include <BRepGProp_Domain.hxx>
#include <BRepGProp_Face.hxx>
#include <BRepGProp_Vinert.hxx>
#include <BRepLProp_SLProps.hxx>
#include <BRepLib.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <GeomLib_IsPlanarSurface.hxx>
#include <TopExp_Explorer.hxx>

#include "core/export/decimal.h"
#include "core/history/frame.h"
#include "worker/kernel/analytic_face.h"
#include "worker/kernel/face_integral.h"

namespace mechc::worker {
namespace {

gp_XYZ MeanOfVertices(const TopoDS_Shape& shape) {
  gp_XYZ sum;
  int count = 0;
  for (TopExp_Explorer vertices(shape, TopAbs_VERTEX); vertices.More(); vertices.Next(), ++count)
    sum += BRep_Tool::Pnt(TopoDS::Vertex(vertices.Current())).XYZ();
  return sum / std::max(count, 1);
}

// Returns the signed volume of the cone from the apex to the face.
double RoughVolumeFrom(const gp_XYZ& apex, const TopoDS_Face& face) {
  if (face.Orientation() != TopAbs_FORWARD && face.Orientation() != TopAbs_REVERSED) return 0;
  if (const auto analytic = AnalyticFace::Of(face)) return analytic->VolumeFrom(apex);
  if (face.NbChildren() > 0 && IsStraightAlongV(face)) {
    const double reach = (MeanOfVertices(face) - apex).Modulus();
    return AdaptiveMoments(face, apex, std::max(reach, 1.0)).volume;
  }
  BRepGProp_Face surface(face);
  if (face.NbChildren() == 0) return BRepGProp_Vinert(surface, gp_Pnt(apex)).Mass();
  BRepGProp_Domain edges(face);
  return BRepGProp_Vinert(surface, edges, gp_Pnt(apex)).Mass();
}

}  // namespace

Shapes PartsOf(const TopoDS_Shape& shape, TopAbs_ShapeEnum type) {
  TopTools_IndexedMapOfShape parts;
  TopExp::MapShapes(shape, type, parts);
  return {parts.cbegin(), parts.cend()};
}

std::vector<TopoDS_Face> FacesOf(const TopoDS_Shape& shape) {
  std::vector<TopoDS_Face> faces;
  for (const TopoDS_Shape& face : PartsOf(shape, TopAbs_FACE)) faces.push_back(TopoDS::Face(face));
  return faces;
}

Ancestors FacesAround(const TopoDS_Shape& shape, TopAbs_ShapeEnum type) {
  Ancestors faces;
  TopExp::MapShapesAndUniqueAncestors(shape, type, TopAbs_FACE, faces);
  return faces;
}

TopoDS_Compound Together(const Shapes& shapes) {
  const BRep_Builder builder;
  TopoDS_Compound compound;
  builder.MakeCompound(compound);
  for (const TopoDS_Shape& shape : shapes) builder.Add(compound, shape);
  return compound;
}

TopTools_ListOfShape Listed(const Shapes& shapes) {
  TopTools_ListOfShape list;
  for (const TopoDS_Shape& shape : shapes) list.Append(shape);
  return list;
}

double RoughVolume(const TopoDS_Shape& shape) {
  double volume = 0;
  for (const TopoDS_Shape& solid : PartsOf(shape, TopAbs_SOLID)) {
    const gp_XYZ apex = MeanOfVertices(solid);
    for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next())
      volume += RoughVolumeFrom(apex, TopoDS::Face(faces.Current()));
  }
  return volume;
}

double RoughArea(const TopoDS_Shape& shape) {
  double area = 0;
  for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
    const TopoDS_Face& face = TopoDS::Face(faces.Current());
    area += RoughAreaOf(face, AnalyticFace::Of(face)).area;
  }
  return area;
}

bool Holds(const TopoDS_Shape& solids, const gp_Pnt& point) {
  return std::ranges::any_of(PartsOf(solids, TopAbs_SOLID), [&](const TopoDS_Shape& solid) {
    return BRepClass3d_SolidClassifier(solid, point, Precision::Confusion()).State() != TopAbs_OUT;
  });
}

void StoreFlatPcurves(const TopoDS_Shape& shape) {
  for (const TopoDS_Face& face : FacesOf(shape)) {
    if (BRepAdaptor_Surface(face, /*R=*/false).GetType() == GeomAbs_Plane)
      BRepLib::BuildPCurveForEdgesOnPlane(Listed(PartsOf(face, TopAbs_EDGE)), face);
  }
}

bool IsFreeform(const TopoDS_Face& face) {
  return BRepAdaptor_Surface(face, /*R=*/false).GetType() > GeomAbs_Torus;
}

bool HasOnlyLinesAndCircles(const TopoDS_Face& face) {
  return std::ranges::all_of(PartsOf(face, TopAbs_EDGE), [](const TopoDS_Shape& edge) {
    return BRepAdaptor_Curve(TopoDS::Edge(edge)).GetType() <= GeomAbs_Circle;
  });
}

gp_Dir NormalAt(const TopoDS_Face& face, double u, double v) {
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  const gp_Dir normal = BRepLProp_SLProps(surface, u, v, 1, Precision::Confusion()).Normal();
  return face.Orientation() == TopAbs_REVERSED ? -normal : normal;
}

std::optional<gp_Dir> FlatNormal(const TopoDS_Face& face) {
  const GeomAbs_SurfaceType type = BRepAdaptor_Surface(face, /*R=*/false).GetType();
  if (type == GeomAbs_Plane) return NormalAt(face, 0, 0);
  if (type <= GeomAbs_Torus) return std::nullopt;
  if (!GeomLib_IsPlanarSurface(BRep_Tool::Surface(face), kSameMm).IsPlanar()) return std::nullopt;
  const BRepAdaptor_Surface surface(face);
  return NormalAt(face, (surface.FirstUParameter() + surface.LastUParameter()) / 2,
                  (surface.FirstVParameter() + surface.LastVParameter()) / 2);
}

bool LiesIn(const TopoDS_Face& face, const gp_Ax1& plane) {
  const std::optional<gp_Dir> normal = FlatNormal(face);
  if (!normal || !normal->IsParallel(plane.Direction(), part::kParallelAngle)) return false;
  const gp_Pnt corner = BRep_Tool::Pnt(TopoDS::Vertex(PartsOf(face, TopAbs_VERTEX).front()));
  return std::abs(gp_Vec(plane.Location(), corner).Dot(plane.Direction())) < kLevelMm;
}

std::string InWords(const gp_Pnt& point) {
  return fmt::format("[{}, {}, {}]", Decimal(point.X(), 4), Decimal(point.Y(), 4),
                     Decimal(point.Z(), 4));
}

}  // namespace mechc::worker
