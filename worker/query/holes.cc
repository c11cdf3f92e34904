#include "worker/query/holes.h"

#include <algorithm>
#include <bitset>
#include <map>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>
#include <gp_Lin.hxx>

#include "worker/kernel/round_faces.h"
#include "worker/kernel/transforms.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

bool IsCylinder(const TopoDS_Face& face, bool is_concave) {
  const std::optional<RoundFace> round = AsRound(face);
  return round && round->type == GeomAbs_Cylinder && round->is_concave == is_concave;
}

double RadiusOf(const TopoDS_Face& cylinder) {
  return BRepAdaptor_Surface(cylinder, /*R=*/false).Cylinder().Radius();
}

// A point of an edge, measured from a hole's axis.
struct RimPoint {
  double along, radius;
  TopoDS_Edge edge;
  double parameter;
};

std::vector<RimPoint> PointsOfEdges(const TopoDS_Shape& faces, const gp_Ax1& axis) {
  constexpr int kSamplesOfCurve = 64;
  std::vector<RimPoint> points;
  for (const TopoDS_Shape& edge : PartsOf(faces, TopAbs_EDGE)) {
    const BRepAdaptor_Curve curve(TopoDS::Edge(edge));
    const int count = curve.GetType() <= GeomAbs_Circle ? 2 : kSamplesOfCurve;
    for (int i = 0; i <= count; ++i) {
      const double parameter =
          std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / count);
      const gp_Pnt point = curve.Value(parameter);
      points.push_back({gp_Vec(axis.Location(), point).Dot(axis.Direction()),
                        gp_Lin(axis).Distance(point), TopoDS::Edge(edge), parameter});
    }
  }
  return points;
}

// The faces of one hole, which are gathered outward from one piece of its wall.
class Stack {
 public:
  Stack(const TopoDS_Face& seed, const Body& body, const Ancestors& around)
      : faces{seed}, body_(body), around_(around), axis_(AsRound(seed).value().axes.Axis()) {
    members_.Add(seed);
    for (size_t i = 0; i < faces.size(); ++i) {
      for (const TopoDS_Face& next : NeighboursOf(faces[i])) {
        if (!members_.Contains(next) && (IsWall(next) || IsShoulder(next))) {
          members_.Add(next);
          faces.push_back(next);
        }
      }
    }
  }

  // `cores` are the body's convex cylinders. One that fills the middle makes this a groove.
  std::optional<FoundHole> AsHole(const std::vector<TopoDS_Face>& cores) const {
    const std::optional<TopoDS_Face> wall = NarrowestWall();
    if (!wall || HasCore(*wall, cores)) return std::nullopt;
    End entry = EndToward(axis_);
    End exit = EndToward(axis_.Reversed());
    if (!entry.is_open && !exit.is_open) return std::nullopt;
    const part::Step& maker = body_.MakerOf(*wall);
    if (IsBetterEntry(exit, entry, maker)) std::swap(entry, exit);
    return FoundHole{2 * RadiusOf(*wall), entry.outward.Reversed(),
                     entry.outward.Location().Distance(exit.outward.Location()), exit.is_open,
                     &maker};
  }

  std::vector<TopoDS_Face> faces;

 private:
  struct End {
    gp_Ax1 outward;
    double radius;
    bool is_open;
  };

  std::vector<TopoDS_Face> NeighboursOf(const TopoDS_Face& face) const {
    std::vector<TopoDS_Face> neighbours;
    for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
      for (const TopoDS_Shape& other : around_.FindFromKey(edge)) {
        if (!other.IsSame(face)) neighbours.push_back(TopoDS::Face(other));
      }
    }
    return neighbours;
  }

  bool IsWall(const TopoDS_Face& face) const {
    const std::optional<RoundFace> round = AsRound(face);
    if (!round) return IsOfThread(face, body_);
    return round->IsCoaxial(axis_) && (round->is_concave || round->type == GeomAbs_Torus);
  }

  // A shoulder is a floor, or the seat of a counterbore.
  bool IsShoulder(const TopoDS_Face& face) const {
    constexpr int kMostWires = 2;
    if (face.NbChildren() > kMostWires) return false;
    const std::optional<gp_Dir> normal = FlatNormal(face);
    return normal && normal->IsParallel(axis_.Direction(), part::kParallelAngle) &&
           std::ranges::all_of(NeighboursOf(face),
                               [&](const TopoDS_Face& next) { return IsWall(next); });
  }

  // Returns a piece of the narrowest cylinder that goes far enough round.
  std::optional<TopoDS_Face> NarrowestWall() const {
    constexpr size_t kSectors = 72;
    const gp_Ax2 axes(axis_.Location(), axis_.Direction());
    std::map<long, std::pair<TopoDS_Face, std::bitset<kSectors>>> by_radius;
    for (const TopoDS_Face& face : faces) {
      if (!IsCylinder(face, /*is_concave=*/true)) continue;
      auto& [first, sectors] = by_radius[std::lround(RadiusOf(face) / kLevelMm)];
      if (first.IsNull()) first = face;
      const BRepAdaptor_Surface surface(face);
      for (size_t i = 0; i <= 2 * kSectors; ++i) {
        const double u = std::lerp(surface.FirstUParameter(), surface.LastUParameter(),
                                   static_cast<double>(i) / (2 * kSectors));
        const gp_Vec spoke(axes.Location(), surface.Value(u, 0));
        const double turn =
            std::atan2(spoke.Dot(axes.YDirection()), spoke.Dot(axes.XDirection())) / (2 * M_PI);
        sectors.set(std::lround((turn + 1) * kSectors) % kSectors);
      }
    }
    for (const auto& [radius, wall] : by_radius) {
      if (4 * wall.second.count() >= 3 * kSectors) return wall.first;
    }
    return std::nullopt;
  }

  bool HasCore(const TopoDS_Face& wall, const std::vector<TopoDS_Face>& cores) const {
    return std::ranges::any_of(cores, [&](const TopoDS_Face& core) {
      if (!AsRound(core).value().IsCoaxial(axis_) || RadiusOf(core) >= RadiusOf(wall)) return false;
      const auto [first, last] =
          std::ranges::minmax(PointsOfEdges(wall, axis_), {}, &RimPoint::along);
      const auto [start, end] =
          std::ranges::minmax(PointsOfEdges(core, axis_), {}, &RimPoint::along);
      const double middle = (first.along + last.along) / 2;
      return start.along < middle && middle < end.along;
    });
  }

  // An end is open if the last face that adjoins the hole that way does not look back into it.
  End EndToward(const gp_Ax1& way) const {
    constexpr double kLeastCosine = 0.01;
    std::vector<RimPoint> points = PointsOfEdges(Together({faces.begin(), faces.end()}), way);
    std::ranges::stable_sort(points, std::greater(), &RimPoint::along);
    bool is_open = false;
    for (const RimPoint& point : points) {
      const TopTools_ListOfShape& sides = around_.FindFromKey(point.edge);
      const TopoDS_Shape& other = members_.Contains(sides.First()) ? sides.Last() : sides.First();
      if (members_.Contains(other)) continue;
      is_open =
          NormalBeside(point.edge, TopoDS::Face(other), point.parameter).Dot(way.Direction()) >
          -kLeastCosine;
      break;
    }
    // The tip of a drill does not count toward the depth.
    Shapes counted;
    std::ranges::copy_if(faces, std::back_inserter(counted), [&](const TopoDS_Face& face) {
      return is_open || BRepAdaptor_Surface(face, /*R=*/false).GetType() != GeomAbs_Cone;
    });
    const RimPoint last =
        std::ranges::max(PointsOfEdges(Together(counted), way), {}, &RimPoint::along);
    return {way.Translated(gp_Vec(way.Direction()) * last.along), last.radius, is_open};
  }

  // A hole enters at its open end, or else its wider one, or else the side that it was drilled
  // from.
  bool IsBetterEntry(const End& one, const End& other, const part::Step& maker) const {
    if (one.is_open != other.is_open) return one.is_open;
    const bool is_threaded = std::ranges::any_of(
        faces, [&](const TopoDS_Face& face) { return IsOfThread(face, body_); });
    if (!is_threaded && std::abs(one.radius - other.radius) > kLevelMm)
      return one.radius > other.radius;
    const gp_XYZ way = one.outward.Direction().XYZ();
    const double drilled =
        std::holds_alternative<part::Hole>(maker.operation) ? way.Dot(ToXyz(maker.frame.z)) : 0;
    return std::abs(drilled) > kLevelMm ? drilled > 0 : IsPositive(way);
  }

  const Body& body_;
  const Ancestors& around_;
  gp_Ax1 axis_;
  TopTools_MapOfShape members_;
};

}  // namespace

std::vector<FoundHole> HolesIn(const TopoDS_Shape& solids, const Body& body) {
  const Ancestors around = FacesAround(solids, TopAbs_EDGE);
  const std::vector<TopoDS_Face> faces = FacesOf(solids);
  std::vector<TopoDS_Face> cores;
  std::ranges::copy_if(faces, std::back_inserter(cores), [](const TopoDS_Face& face) {
    return IsCylinder(face, /*is_concave=*/false);
  });
  std::vector<FoundHole> holes;
  TopTools_MapOfShape seen;
  for (const TopoDS_Face& face : faces) {
    if (seen.Contains(face) || !IsCylinder(face, /*is_concave=*/true)) continue;
    const Stack stack(face, body, around);
    for (const TopoDS_Face& member : stack.faces) seen.Add(member);
    if (const std::optional<FoundHole> hole = stack.AsHole(cores)) holes.push_back(*hole);
  }
  return holes;
}

}  // namespace mechc::worker
