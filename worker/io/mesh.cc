#include "worker/io/mesh.h"

#include <algorithm>
#include <functional>

#include <BRepAdaptor_Surface.hxx>
#include <BRepMesh_Context.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Poly_Triangulation.hxx>
#include <ShapeAnalysis_Surface.hxx>
#include <absl/container/flat_hash_map.h>

#include "worker/io/analytic_mesher.h"
#include "worker/io/grid_mesher.h"
#include "worker/io/mesh_gaps.h"
#include "worker/io/notices.h"
#include "worker/io/watson_mesher.h"
#include "worker/kernel/analytic_face.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/quarters.h"

namespace mechc::worker {
namespace {

constexpr double kChordErrorPerDiagonal = 2e-4;
// The kernel checks its chords only at a few points, and some are off by five times what was asked.
constexpr double kMostChordErrors = 6;
constexpr double kMostRadiansPerChord = 0.4;
constexpr double kGridStepsPerMm = 1e7;

// The kernel may leave a cluster of vertices for one corner, and meshes the faces round it with
// holes. This takes all the points of such a cluster to one.
class Corners {
 public:
  explicit Corners(const TopoDS_Shape& solid)
      : vertices_(PartsOf(solid, TopAbs_VERTEX)), tree_(Mapped(vertices_, LooseBounds)) {}

  gp_Pnt Welded(const gp_Pnt& point) const {
    for (const size_t near : tree_.Near(point, kLevelMm)) {
      const gp_Pnt corner = BRep_Tool::Pnt(TopoDS::Vertex(vertices_[near]));
      if (corner.IsEqual(point, kLevelMm)) return corner;
    }
    return point;
  }

 private:
  Shapes vertices_;
  BoxTree tree_;
};

// Faces share their edges' points, so vertices that are equal in single precision are one.
void AddSolid(const TopoDS_Shape& solid, cad::v1::Answer& answer) {
  const Corners solid_corners(solid);
  absl::flat_hash_map<std::array<float, 3>, uint32_t> places;
  const auto place_of = [&](const gp_Pnt& point) {
    // Coordinates are snapped to a grid, because noise near zero would survive in single precision.
    const auto single = [](double value) {
      return static_cast<float>(std::round(value * kGridStepsPerMm) / kGridStepsPerMm);
    };
    const std::array vertex{single(point.X()), single(point.Y()), single(point.Z())};
    const auto [place, is_new] = places.try_emplace(vertex, answer.coordinates_size() / 3);
    if (is_new) answer.mutable_coordinates()->Add(vertex.begin(), vertex.end());
    return place->second;
  };
  for (const TopoDS_Face& face : FacesOf(solid)) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation) patch = BRep_Tool::Triangulation(face, location);
    if (patch.IsNull()) continue;
    std::vector<std::optional<uint32_t>> known(patch->NbNodes() + 1);
    for (int i = 1; i <= patch->NbTriangles(); ++i) {
      const auto corner = [&](int which) {
        const int node = patch->Triangle(i)(which);
        std::optional<uint32_t>& place = known[node];
        if (!place) place = place_of(solid_corners.Welded(patch->Node(node).Transformed(location)));
        return *place;
      };
      std::array corners{corner(1), corner(2), corner(3)};
      if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        continue;
      if (face.Orientation() == TopAbs_REVERSED) std::swap(corners[1], corners[2]);
      answer.mutable_corners()->Add(corners.begin(), corners.end());
    }
  }
}

double VolumeOfMesh(const cad::v1::Answer& answer) {
  const auto vertex = [&](int corner) {
    const float* at = answer.coordinates().data() + size_t{3} * answer.corners(corner);
    return gp_XYZ(at[0], at[1], at[2]);
  };
  const gp_XYZ apex = vertex(0);
  double volume = 0;
  for (int i = 0; i < answer.corners_size(); i += 3) {
    volume += (vertex(i) - apex).DotCross(vertex(i + 1) - apex, vertex(i + 2) - apex) / 6;
  }
  return volume;
}

// Returns whether the mesh's volume and box match the report's, if points may be `stray` off.
bool MatchesReport(const cad::v1::Answer& answer, double stray) {
  const v1::PartReport& report = answer.report();
  Bnd_Box box;
  for (int i = 0; i < answer.coordinates_size(); i += 3) {
    box.Add(gp_Pnt(answer.coordinates(i), answer.coordinates(i + 1), answer.coordinates(i + 2)));
  }
  const auto is_at = [stray](const gp_Pnt& corner, const v1::Vector& wanted) {
    return corner.XYZ().IsEqual({wanted.x(), wanted.y(), wanted.z()}, stray);
  };
  return is_at(box.CornerMin(), report.min_mm()) && is_at(box.CornerMax(), report.max_mm()) &&
         std::abs(VolumeOfMesh(answer) - report.volume_mm3()) < stray * report.surface_area_mm2();
}

// Returns whether the middles of each triangle and of its sides are within `stray` of the surface.
bool FollowsFace(const TopoDS_Face& face, double stray) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) patch = BRep_Tool::Triangulation(face, location);
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  if (patch.IsNull() || surface.GetType() == GeomAbs_Plane) return true;
  ShapeAnalysis_Surface feet(BRep_Tool::Surface(face));
  for (int i = 1; i <= patch->NbTriangles(); ++i) {
    for (const gp_XYZ& weights :
         {gp_XYZ(1, 1, 1) / 3, {0.5, 0.5, 0}, {0, 0.5, 0.5}, {0.5, 0, 0.5}}) {
      gp_XYZ point;
      gp_XY at;
      for (int corner = 1; corner <= 3; ++corner) {
        const int node = patch->Triangle(i)(corner);
        point += patch->Node(node).Transformed(location).XYZ() * weights.Coord(corner);
        at += patch->UVNode(node).XY() * weights.Coord(corner);
      }
      if (surface.Value(at.X(), at.Y()).Distance(point) <= stray) continue;
      const gp_Pnt2d foot = feet.NextValueOfUV(at, point, Precision::Confusion(), stray);
      if (feet.Value(foot).Distance(point) > stray) return false;
    }
  }
  return true;
}

// A mesher gives each face of some solids its triangles, within a chord error.
using Mesher = std::function<void(const TopoDS_Shape& solids, double chord_error)>;

Mesher ByKernel(const Handle(IMeshTools_Context) & context, double fineness = 1) {
  return [context, fineness](const TopoDS_Shape& solids, double chord_error) {
    BRepMesh_IncrementalMesh mesher;
    mesher.SetShape(solids);
    mesher.ChangeParameters().Deflection = chord_error / fineness / fineness;
    mesher.ChangeParameters().Angle = kMostRadiansPerChord / fineness;
    mesher.Perform(context);
  };
}

// The kernel meshes an edge to half of each limit, and so does this.
void Directly(const TopoDS_Shape& solids, double chord_error) {
  MeshAnalyticFaces(solids, {chord_error / 2, kMostRadiansPerChord / 2});
}

// The kernel's time grows with the square of a face's edges, and it can crash on a flat face whose
// points lie exactly on one circle, as the flat pass leaves them.
bool SuitsDirectMesher(const TopoDS_Shape& solids) {
  constexpr size_t kMostEdgesForKernel = 100;
  const std::vector<TopoDS_Face> faces = FacesOf(solids);
  const auto is_crowded = [](const TopoDS_Face& face) {
    return PartsOf(face, TopAbs_EDGE).size() > kMostEdgesForKernel;
  };
  const auto is_analytic = [](const TopoDS_Face& face) {
    return AnalyticFace::Of(face).has_value();
  };
  const auto is_ruled = [](const TopoDS_Face& face) {
    return BRepAdaptor_Surface(face, /*R=*/false).GetType() <= GeomAbs_Cone;
  };
  return (std::ranges::all_of(faces, is_ruled) || std::ranges::any_of(faces, is_crowded)) &&
         std::ranges::all_of(faces, is_analytic);
}

// Puts a mesh in the answer, and returns whether it is watertight and true.
bool MeshesSoundly(const TopoDS_Shape& solids, const Mesher& mesher, cad::v1::Answer& answer) {
  const v1::Vector& min = answer.report().min_mm();
  const v1::Vector& max = answer.report().max_mm();
  const double chord_error =
      kChordErrorPerDiagonal * std::hypot(max.x() - min.x(), max.y() - min.y(), max.z() - min.z());
  BRepTools::Clean(solids);
  mesher(solids, chord_error);
  answer.clear_coordinates();
  answer.clear_corners();
  answer.clear_solid_ends();
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    const int first_triangle = answer.corners_size() / 3;
    AddSolid(solid, answer);
    CloseSlits(first_triangle, 2 * chord_error, answer);
    answer.add_solid_ends(answer.corners_size() / 3);
  }
  const auto follows = [&](const TopoDS_Face& face) {
    return FollowsFace(face, kMostChordErrors * chord_error);
  };
  return IsClosed(answer) && MatchesReport(answer, 2 * chord_error) &&
         std::ranges::all_of(FacesOf(solids), follows);
}

}  // namespace

// Watson's method is slow on a face with many holes, so it is a late try. The last is finer,
// since chords that cross in a narrow face leave a gap, and on a sphere they can stray too far.
TopoDS_Shape AddMesh(const TopoDS_Shape& solids, cad::v1::Answer& answer) {
  const auto directly = [&] { return MeshesSoundly(solids, Directly, answer); };
  if (SuitsDirectMesher(solids) && UnlessUnsound(directly).value_or(false)) return solids;
  if (MeshesSoundly(solids, ByKernel(GridMesher()), answer) ||
      MeshesSoundly(solids, ByKernel(new BRepMesh_Context(IMeshTools_MeshAlgoType_Delabella)),
                    answer) ||
      MeshesSoundly(solids, ByKernel(WatsonMesher()), answer)) {
    return solids;
  }
  using Splitter = TopoDS_Shape (*)(const TopoDS_Shape&);
  for (const Splitter split : std::array<Splitter, 2>{WithSpheresInQuarters, InQuarters}) {
    const auto quartered = UnlessUnsound([&] { return split(solids); });
    if (quartered && MeshesSoundly(*quartered, ByKernel(WatsonMesher()), answer)) return *quartered;
  }
  if (MeshesSoundly(solids, ByKernel(WatsonMesher(), 3), answer)) return solids;
  throw Unsound("its mesh is not watertight and true; STEP and the scripts need none");
}

}  // namespace mechc::worker
