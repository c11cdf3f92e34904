#include "worker/query/edges.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>
#include <fmt/format.h>
#include <gce_MakeCirc.hxx>
#include <gp_Lin.hxx>

#include "core/rejection/names.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/query/by_id.h"
#include "worker/query/near.h"
#include "worker/query/picker.h"

namespace mechc::worker {
namespace {

using part::EdgeQuery;

constexpr double kOnCurveMm = 1e-5;

double ParameterAt(const BRepAdaptor_Curve& curve, double share) {
  return std::lerp(curve.FirstParameter(), curve.LastParameter(), share);
}

gp_Pnt PointAt(const TopoDS_Edge& edge, double share) {
  const BRepAdaptor_Curve curve(edge);
  return curve.Value(ParameterAt(curve, share));
}

// `edge` runs as it does in `one`. Returns nothing if the faces are tangent all along it.
std::optional<bool> IsConvex(const TopoDS_Edge& edge, const TopoDS_Face& one,
                             const TopoDS_Face& other) {
  const BRepAdaptor_Curve curve(edge);
  for (const double share : {0.5, 0.25, 0.75}) {
    const double parameter = ParameterAt(curve, share);
    const gp_Vec first = NormalBeside(edge, one, parameter);
    const gp_Vec second = NormalBeside(edge, other, parameter);
    if (first.Angle(second) < kTangentAngle) continue;
    const bool runs_with_curve = edge.Orientation() != TopAbs_REVERSED;
    return (first.Crossed(second).Dot(curve.DN(parameter, 1)) > 0) == runs_with_curve;
  }
  return std::nullopt;
}

template <typename Curve>
bool LiesOn(const Curve& curve, const TopoDS_Edge& edge) {
  return std::ranges::all_of(std::array{0.1, 0.3, 0.5, 0.8, 0.95}, [&](double share) {
    return curve.Distance(PointAt(edge, share)) < kOnCurveMm;
  });
}

class EdgePicker {
 public:
  EdgePicker(const Body& body, const Asker& asker)
      : creases(CreasesOf(body.shape())), body_(body), asker_(asker) {}

  // Picks from the edges in `among`, which may settle a tie. `path` is the query's own.
  Picks Pick(const EdgeQuery& query, const std::string& path, const Picks& among) const {
    const auto where = [&](const auto& fits) {
      return Where(among, [&](size_t i) { return fits(creases[i]); });
    };
    switch (query.rule) {
      case EdgeQuery::kEvery:
        return among;
      case EdgeQuery::kOfFaces: {
        const TopTools_MapOfShape faces = FacesFor(query.faces.front(), path + ".of");
        return where(
            [&](const Crease& at) { return faces.Contains(at.one) || faces.Contains(at.other); });
      }
      case EdgeQuery::kBetween: {
        const TopTools_MapOfShape first = FacesFor(query.faces.front(), path + ".between[0]");
        const TopTools_MapOfShape second = FacesFor(query.faces.back(), path + ".between[1]");
        return where([&](const Crease& at) {
          return (first.Contains(at.one) && second.Contains(at.other)) ||
                 (first.Contains(at.other) && second.Contains(at.one));
        });
      }
      case EdgeQuery::kParallel:
        return where([&](const Crease& at) {
          const std::optional<gp_Dir> way = StraightWay(at.edge);
          return way && way->IsParallel(ToXyz(query.vector), part::kParallelAngle);
        });
      case EdgeQuery::kStraight:
        return where([](const Crease& at) { return StraightWay(at.edge).has_value(); });
      case EdgeQuery::kCircular:
        return where([](const Crease& at) { return CircleOf(at.edge).has_value(); });
      case EdgeQuery::kConcave:
        return where([](const Crease& at) { return !at.is_convex; });
      case EdgeQuery::kConvex:
        return where([](const Crease& at) { return at.is_convex; });
      case EdgeQuery::kNear:
        return Nearest(ToXyz(query.vector), path + ".near", among);
      case EdgeQuery::kWithId:
        return WithId(query.id, path + ".edge", among);
      case EdgeQuery::kAnyOf:
      case EdgeQuery::kAllOf:
      case EdgeQuery::kNot:
        break;
    }
    return PickByTerms(*this, query, path, among);
  }

  const std::vector<Crease> creases;

 private:
  TopTools_MapOfShape FacesFor(const part::FaceQuery& query, const std::string& path) const {
    TopTools_MapOfShape faces;
    for (const TopoDS_Face& face : Select(body_, query, {asker_.history, path})) faces.Add(face);
    return faces;
  }

  Picks WithId(const std::string& id, const std::string& path, const Picks& among) const {
    TopTools_MapOfShape parts;
    for (const TopoDS_Shape& part : EdgeWithId(body_, id, path)) parts.Add(part);
    const auto is_part = [&](size_t i) { return parts.Contains(creases[i].edge); };
    if (Where(AllPicks(creases.size()), is_part).empty()) {
      throw Rejected(path, Reason::kBadValue,
                     fmt::format("is {}, but its faces are tangent there, so it has no corner to "
                                 "blend",
                                 Quoted(id)));
    }
    return Where(among, is_part);
  }

  Picks Nearest(const gp_Pnt& point, const std::string& path, const Picks& among) const {
    if (creases.empty()) return {};
    if (bounds_.IsVoid()) bounds_ = TightBounds(body_.shape());
    const TopoDS_Shape vertex = BRepBuilderAPI_MakeVertex(point);
    std::vector<gp_Pnt> feet;
    feet.reserve(creases.size());
    for (const Crease& crease : creases) {
      feet.push_back(BRepExtrema_DistShapeShape(vertex, crease.edge).PointOnShape2(1));
    }
    const gp_Pnt nearest =
        std::ranges::min(feet, {}, [&](const gp_Pnt& foot) { return point.Distance(foot); });
    const double least = point.Distance(nearest);
    Picks ties = Where(among, [&](size_t i) { return point.Distance(feet[i]) < least + kSameMm; });
    // A seam may have cut one edge in two, just there.
    const auto is_of_first = [&](size_t i) {
      const size_t first = *ties.begin();
      return creases[i].one.IsSame(creases[first].one) &&
             creases[i].other.IsSame(creases[first].other) &&
             feet[i].IsEqual(feet[first], kOnCurveMm);
    };
    if (!std::ranges::all_of(ties, is_of_first)) {
      RejectIfFar(point, path, bounds_);
      RejectTie(point, asker_.path, "edges",
                Mapped(ties, [this](size_t i) { return PointAt(creases[i].edge, 0.5); }));
    }
    RejectIfFar(point, path, bounds_, ties.empty() ? nearest : feet[*ties.begin()]);
    return ties;
  }

  const Body& body_;
  const Asker& asker_;
  mutable Bnd_Box bounds_;  // This is void until a point needs it.
};

// Says why a query picks nothing, and what there is to choose from.
std::string EdgesToChooseFrom(const EdgePicker& picker, const EdgeQuery& query, const Body& body,
                              const Asker& asker) {
  for (const part::FaceQuery& faces : query.faces) {
    if (!Select(body, faces, asker).empty()) continue;
    return fmt::format(R"(, since {}; {}; for the edge at a point, give {{"near": [x, y, z]}})",
                       faces.rule == part::FaceQuery::kFacing ? "no flat face looks that way"
                                                              : "it finds no such face",
                       FacesToChooseFrom(body, faces, asker));
  }
  const auto count = [&](EdgeQuery::Rule rule) {
    return picker.Pick({rule}, asker.path, AllPicks(picker.creases.size())).size();
  };
  return fmt::format("; of those, {} are straight, {} circular, {} convex and {} concave, and {}",
                     count(EdgeQuery::kStraight), count(EdgeQuery::kCircular),
                     count(EdgeQuery::kConvex), count(EdgeQuery::kConcave),
                     FacesToChooseFrom(body, {}, asker));
}

}  // namespace

std::optional<gp_Dir> StraightWay(const TopoDS_Edge& edge) {
  const gp_Vec chord(PointAt(edge, 0), PointAt(edge, 1));
  if (chord.Magnitude() < kSameMm || !LiesOn(gp_Lin(PointAt(edge, 0), chord), edge))
    return std::nullopt;
  return chord;
}

std::optional<gp_Circ> CircleOf(const TopoDS_Edge& edge) {
  const BRepAdaptor_Curve curve(edge);
  if (curve.GetType() == GeomAbs_Circle) return curve.Circle();
  if (StraightWay(edge)) return std::nullopt;
  const gce_MakeCirc circle(PointAt(edge, 0), PointAt(edge, 0.35), PointAt(edge, 0.7));
  if (!circle.IsDone() || !LiesOn(circle.Value(), edge)) return std::nullopt;
  return circle.Value();
}

gp_Dir NormalBeside(const TopoDS_Edge& edge, const TopoDS_Face& face, double parameter) {
  const gp_Pnt2d at = BRepAdaptor_Curve2d(edge, face).Value(parameter);
  return NormalAt(face, at.X(), at.Y());
}

std::vector<Crease> CreasesOf(const TopoDS_Shape& shape) {
  const Ancestors faces = FacesAround(shape, TopAbs_EDGE);
  std::vector<Crease> creases;
  for (const TopoDS_Face& face : FacesOf(shape)) {
    for (const TopoDS_Shape& side : PartsOf(face, TopAbs_EDGE)) {
      const TopoDS_Edge& edge = TopoDS::Edge(side);
      const TopTools_ListOfShape& around = faces.FindFromKey(edge);
      if (around.Size() != 2 || !around.First().IsSame(face) || BRep_Tool::Degenerated(edge))
        continue;
      const TopoDS_Face& other = TopoDS::Face(around.Last());
      if (const std::optional<bool> is_convex = IsConvex(edge, face, other)) {
        creases.push_back({edge, face, other, *is_convex});
      }
    }
  }
  return creases;
}

std::vector<Crease> Select(const Body& body, const EdgeQuery& query, const Asker& asker) {
  const EdgePicker picker(body, asker);
  const Picks picks = picker.Pick(query, asker.path, AllPicks(picker.creases.size()));
  if (picks.empty()) {
    throw Rejected(
        asker.path, Reason::kTouchesNothing,
        fmt::format("selects none of the target's {} sharp edges{}", picker.creases.size(),
                    EdgesToChooseFrom(picker, query, body, asker)));
  }
  return Mapped(picks, [&](size_t i) { return picker.creases[i]; });
}

bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape) {
  TopTools_MapOfShape sharp;
  for (const Crease& crease : CreasesOf(shape)) sharp.Add(crease.edge);
  return std::ranges::any_of(PartsOf(Together(faces), TopAbs_EDGE), [&](const TopoDS_Shape& edge) {
    return !sharp.Contains(edge) && !BRep_Tool::Degenerated(TopoDS::Edge(edge));
  });
}

}  // namespace mechc::worker
