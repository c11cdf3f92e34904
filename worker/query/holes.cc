#include "worker/query/holes.h"

#include <algorithm>
#include <bitset>
#include <map>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <gp_Lin.hxx>

#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/transforms.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

constexpr int kSamplesOfCurve = 64;
constexpr size_t kSectors = 72;
using Sectors = std::bitset<kSectors>;

double RadiusOf(const TopoDS_Face& cylinder) {
  return BRepAdaptor_Surface(cylinder, /*R=*/false).Cylinder().Radius();
}

// Returns the sectors round the axes that a cylinder about them covers.
Sectors SectorsOf(const TopoDS_Face& cylinder, const std::optional<AnalyticFace>& analytic,
                  const gp_Ax2& axes) {
  const BRepAdaptor_Surface surface(cylinder, /*R=*/!analytic);
  const double first = analytic ? analytic->bounds().min.x : surface.FirstUParameter();
  const double last = analytic ? analytic->bounds().max.x : surface.LastUParameter();
  gp_Pnt point;
  gp_Vec along_u;
  gp_Vec along_v;
  surface.D1(first, 0, point, along_u, along_v);
  const gp_Vec spoke(axes.Location(), point);
  const double start = std::atan2(spoke.Dot(axes.YDirection()), spoke.Dot(axes.XDirection()));
  const double end =
      start + std::copysign(last - first, spoke.Crossed(along_u).Dot(axes.Direction()));
  const auto sector_at = [](double angle) {
    return std::lround((angle / (2 * M_PI) + 3) * kSectors);
  };
  Sectors sectors;
  const long last_sector = sector_at(std::max(start, end));
  for (long i = sector_at(std::min(start, end)); i <= last_sector; ++i) sectors.set(i % kSectors);
  return sectors;
}

// A body's faces, with what all its holes need to know of them. A face is given as its place.
struct HoleFaces {
  HoleFaces(const FaceGraph& all, const Body& owner, AnalyticFaces& read)
      : graph(all),
        body(owner),
        analytic(read),
        rounds(Mapped(all.faces, AsRound)),
        seeds(all.faces.size(), kNoSeed) {
    for (size_t face = 0; face < rounds.size(); ++face) {
      if (IsCylinder(face, /*is_concave=*/false)) cores_.push_back(face);
    }
  }

  bool IsCylinder(size_t face, bool is_concave) const {
    const std::optional<RoundFace>& round = rounds[face];
    return round && round->type == GeomAbs_Cylinder && round->is_concave == is_concave;
  }

  // Returns the convex cylinders that may come within reach of the point.
  std::vector<size_t> CoresNear(const gp_Pnt& point, double reach) {
    if (cores_.empty()) return {};
    if (!core_tree_)
      core_tree_.emplace(
          Mapped(cores_, [this](size_t core) { return LooseBounds(graph.faces[core]); }));
    return Mapped(core_tree_->Near(point, reach), [this](size_t i) { return cores_[i]; });
  }

  static constexpr size_t kNoSeed = SIZE_MAX;

  const FaceGraph& graph;
  const Body& body;
  AnalyticFaces& analytic;
  std::vector<std::optional<RoundFace>> rounds;
  std::vector<size_t> seeds;  // For each face, this has the seed of the last stack that took it.

 private:
  std::vector<size_t> cores_;
  std::optional<BoxTree> core_tree_;
};

// A point of an edge, measured from a hole's axis.
struct RimPoint {
  double along, radius;
  size_t face;
  const FaceGraph::Side* side;
  double parameter;
};

// The faces of one hole, which are gathered outward from one piece of its wall.
class Stack {
 public:
  Stack(size_t seed, HoleFaces& all)
      : all_(all), graph_(all.graph), faces_{seed}, axis_(all.rounds[seed].value().axes.Axis()) {
    all_.seeds[seed] = seed;
    for (size_t i = 0; i < faces_.size(); ++i) {
      for (const FaceGraph::Side& side : graph_.sides[faces_[i]]) {
        for (const size_t next : graph_.FacesAlong(side)) {
          if (Has(next) || !(IsWall(next) || IsShoulder(next))) continue;
          all_.seeds[next] = seed;
          faces_.push_back(next);
        }
      }
    }
  }

  std::optional<FoundHole> AsHole() const {
    const std::optional<size_t> wall = NarrowestWall();
    if (!wall) return std::nullopt;
    std::vector<RimPoint> points;
    for (const size_t face : faces_) AddPointsOfEdges(face, points);
    if (HasCore(*wall, points)) return std::nullopt;
    End entry = EndToward(1, points);
    End exit = EndToward(-1, points);
    if (!entry.is_open && !exit.is_open) return std::nullopt;
    const part::Step& maker = all_.body.MakerOf(graph_.faces[*wall]);
    if (IsBetterEntry(exit, entry, maker)) std::swap(entry, exit);
    return FoundHole{2 * RadiusOf(graph_.faces[*wall]), entry.outward.Reversed(),
                     entry.outward.Location().Distance(exit.outward.Location()), exit.is_open,
                     &maker};
  }

 private:
  struct End {
    gp_Ax1 outward;
    double radius;
    bool is_open;
  };

  bool Has(size_t face) const { return all_.seeds[face] == faces_.front(); }

  bool IsWall(size_t face) const {
    const std::optional<RoundFace>& round = all_.rounds[face];
    if (!round) return IsOfThread(graph_.faces[face], all_.body);
    return round->IsCoaxial(axis_) && (round->is_concave || round->type == GeomAbs_Torus);
  }

  // A shoulder is a floor, or the seat of a counterbore.
  bool IsShoulder(size_t face) const {
    constexpr int kMostWires = 2;
    if (graph_.faces[face].NbChildren() > kMostWires) return false;
    const std::optional<gp_Dir> normal = FlatNormal(graph_.faces[face]);
    return normal && normal->IsParallel(axis_.Direction(), part::kParallelAngle) &&
           std::ranges::all_of(graph_.neighbours[face],
                               [this](size_t next) { return IsWall(next); });
  }

  // Returns a piece of the narrowest cylinder that goes far enough round.
  std::optional<size_t> NarrowestWall() const {
    const gp_Ax2 axes(axis_.Location(), axis_.Direction());
    std::map<long, std::pair<size_t, Sectors>> by_radius;
    for (const size_t face : faces_) {
      if (!all_.IsCylinder(face, /*is_concave=*/true)) continue;
      const long radius = std::lround(RadiusOf(graph_.faces[face]) / kLevelMm);
      by_radius.try_emplace(radius, face, Sectors()).first->second.second |=
          SectorsOf(graph_.faces[face], all_.analytic.Of(graph_.faces[face]), axes);
    }
    for (const auto& [radius, wall] : by_radius) {
      if (4 * wall.second.count() >= 3 * kSectors) return wall.first;
    }
    return std::nullopt;
  }

  void AddPointsOfEdges(size_t face, std::vector<RimPoint>& points) const {
    for (const FaceGraph::Side& side : graph_.sides[face]) {
      const BRepAdaptor_Curve curve(side.edge);
      const int count = curve.GetType() <= GeomAbs_Circle ? 2 : kSamplesOfCurve;
      for (int i = 0; i <= count; ++i) {
        const double parameter =
            std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / count);
        const gp_Pnt point = curve.Value(parameter);
        points.push_back({gp_Vec(axis_.Location(), point).Dot(axis_.Direction()),
                          gp_Lin(axis_).Distance(point), face, &side, parameter});
      }
    }
  }

  // Returns the first of the wanted points that lies furthest along the axis, or against it.
  static const RimPoint* Furthest(double sign, const std::vector<RimPoint>& points,
                                  const auto& is_wanted) {
    const RimPoint* furthest = nullptr;
    for (const RimPoint& point : points) {
      if ((furthest == nullptr || sign * point.along > sign * furthest->along) && is_wanted(point))
        furthest = &point;
    }
    return furthest;
  }

  // A convex cylinder that fills the middle makes this a groove.
  bool HasCore(size_t wall, const std::vector<RimPoint>& points) const {
    const auto is_of_wall = [wall](const RimPoint& point) { return point.face == wall; };
    const double middle =
        (Furthest(1, points, is_of_wall)->along + Furthest(-1, points, is_of_wall)->along) / 2;
    const double radius = RadiusOf(graph_.faces[wall]);
    const gp_Pnt centre = axis_.Location().Translated(gp_Vec(axis_.Direction()) * middle);
    return std::ranges::any_of(all_.CoresNear(centre, radius), [&](size_t core) {
      if (!all_.rounds[core].value().IsCoaxial(axis_) || RadiusOf(graph_.faces[core]) >= radius)
        return false;
      std::vector<RimPoint> own;
      AddPointsOfEdges(core, own);
      const auto [start, end] = std::ranges::minmax(own, {}, &RimPoint::along);
      return start.along < middle && middle < end.along;
    });
  }

  // Returns the face on the other side of the point's edge, or one of the stack if there is none.
  size_t FaceBeside(const RimPoint& point) const {
    const FaceGraph::Places& along = graph_.FacesAlong(*point.side);
    return Has(along.front()) ? along.back() : along.front();
  }

  // Returns whether the face beside the rim looks back into the hole wherever its edge is level
  // with that point. One point would not do, since a leaning face would be judged by where the seam
  // is.
  bool LooksBack(const RimPoint& rim, const gp_Dir& way) const {
    constexpr double kLeastCosine = 0.01;
    const TopoDS_Face& face = graph_.faces[FaceBeside(rim)];
    const auto looks_back = [&](const gp_Dir& normal) { return normal.Dot(way) <= -kLeastCosine; };
    // A plane may have no pcurves, and its normal needs none.
    if (BRepAdaptor_Surface(face, /*R=*/false).GetType() == GeomAbs_Plane)
      return looks_back(NormalAt(face, 0, 0));
    const BRepAdaptor_Curve curve(rim.side->edge);
    for (int i = 0; i <= kSamplesOfCurve; ++i) {
      const double at =
          std::lerp(curve.FirstParameter(), curve.LastParameter(), 1.0 * i / kSamplesOfCurve);
      const double along = gp_Vec(axis_.Location(), curve.Value(at)).Dot(axis_.Direction());
      if (std::abs(along - rim.along) < kSameMm &&
          !looks_back(NormalBeside(rim.side->edge, face, at)))
        return false;
    }
    return true;
  }

  // An end is open if none of the last faces that adjoin the hole that way looks back into it.
  End EndToward(double sign, const std::vector<RimPoint>& points) const {
    const gp_Ax1 way = sign > 0 ? axis_ : axis_.Reversed();
    const RimPoint* rim =
        Furthest(sign, points, [this](const RimPoint& point) { return !Has(FaceBeside(point)); });
    const auto looks_back = [&](const RimPoint& point) {
      return std::abs(point.along - rim->along) < kSameMm && !Has(FaceBeside(point)) &&
             LooksBack(point, way.Direction());
    };
    const bool is_open = rim != nullptr && std::ranges::none_of(points, looks_back);
    // The tip of a drill does not count toward the depth.
    const RimPoint& last = *Furthest(sign, points, [&](const RimPoint& point) {
      const std::optional<RoundFace>& round = all_.rounds[point.face];
      return is_open || !round || round->type != GeomAbs_Cone;
    });
    return {way.Translated(gp_Vec(axis_.Direction()) * last.along), last.radius, is_open};
  }

  // A hole enters at its open end, or else its wider one, or else the side that it was drilled
  // from.
  bool IsBetterEntry(const End& one, const End& other, const part::Step& maker) const {
    if (one.is_open != other.is_open) return one.is_open;
    const bool is_threaded = std::ranges::any_of(
        faces_, [this](size_t face) { return IsOfThread(graph_.faces[face], all_.body); });
    if (!is_threaded && std::abs(one.radius - other.radius) > kLevelMm)
      return one.radius > other.radius;
    const gp_XYZ way = one.outward.Direction().XYZ();
    const double drilled =
        std::holds_alternative<part::Hole>(maker.operation) ? way.Dot(ToXyz(maker.frame.z)) : 0;
    return std::abs(drilled) > kLevelMm ? drilled > 0 : IsPositive(way);
  }

  HoleFaces& all_;
  const FaceGraph& graph_;
  std::vector<size_t> faces_;  // The seed is first.
  gp_Ax1 axis_;
};

}  // namespace

std::vector<FoundHole> HolesIn(const FaceGraph& graph, const Body& body, AnalyticFaces& analytic) {
  HoleFaces all(graph, body, analytic);
  std::vector<FoundHole> holes;
  for (size_t face = 0; face < graph.faces.size(); ++face) {
    if (all.seeds[face] != HoleFaces::kNoSeed || !all.IsCylinder(face, /*is_concave=*/true))
      continue;
    if (const std::optional<FoundHole> hole = Stack(face, all).AsHole()) holes.push_back(*hole);
  }
  return holes;
}

}  // namespace mechc::worker
