#include "worker/query/edges.h"

#include <algorithm>
#include <iterator>
#include <set>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>
#include <fmt/format.h>
#include <gce_MakeCirc.hxx>
#include <gp_Circ.hxx>
#include <gp_Lin.hxx>

#include "core/export/decimal.h"
#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/query/faces.h"

namespace mechc::worker {
namespace {

using part::EdgeQuery;
using Picks = std::set<size_t>;

constexpr double kOnCurveMm = 1e-5;

double ParameterAt(const BRepAdaptor_Curve& curve, double share) {
  return std::lerp(curve.FirstParameter(), curve.LastParameter(), share);
}

gp_Pnt PointAt(const TopoDS_Edge& edge, double share) {
  const BRepAdaptor_Curve curve(edge);
  return curve.Value(ParameterAt(curve, share));
}

gp_Dir NormalBeside(const TopoDS_Edge& edge, const TopoDS_Face& face, double parameter) {
  const gp_Pnt2d at = BRepAdaptor_Curve2d(edge, face).Value(parameter);
  return NormalAt(face, at.X(), at.Y());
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

std::vector<Crease> CreasesOf(const TopoDS_Shape& shape) {
  TopTools_IndexedMapOfShape places;
  TopExp::MapShapes(shape, TopAbs_EDGE, places);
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
        creases.push_back({edge, places.FindIndex(edge) - size_t{1}, face, other, *is_convex});
      }
    }
  }
  return creases;
}

// These two go by shape and not by the kind of curve, since a loft's edges are all splines.
template <typename Curve>
bool LiesOn(const Curve& curve, const TopoDS_Edge& edge) {
  return std::ranges::all_of(std::array{0.1, 0.3, 0.5, 0.8, 0.95}, [&](double share) {
    return curve.Distance(PointAt(edge, share)) < kOnCurveMm;
  });
}

std::optional<gp_Dir> StraightWay(const TopoDS_Edge& edge) {
  const gp_Vec chord(PointAt(edge, 0), PointAt(edge, 1));
  if (chord.Magnitude() < kSameMm || !LiesOn(gp_Lin(PointAt(edge, 0), chord), edge))
    return std::nullopt;
  return chord;
}

bool IsCircular(const TopoDS_Edge& edge) {
  if (BRepAdaptor_Curve(edge).GetType() == GeomAbs_Circle) return true;
  if (StraightWay(edge)) return false;
  const gce_MakeCirc circle(PointAt(edge, 0), PointAt(edge, 0.35), PointAt(edge, 0.7));
  return circle.IsDone() && LiesOn(circle.Value(), edge);
}

class Picker {
 public:
  Picker(const TopoDS_Shape& shape, const std::string& path)
      : creases(CreasesOf(shape)), shape_(shape), path_(path) {}

  // Picks from the edges in `among`, which may settle a tie. `path` is the query's own.
  Picks Pick(const EdgeQuery& query, const std::string& path, const Picks& among) const {
    const auto where = [&](const auto& fits) {
      Picks picks;
      std::ranges::copy_if(among, std::inserter(picks, picks.end()),
                           [&](size_t i) { return fits(creases[i]); });
      return picks;
    };
    switch (query.rule) {
      case EdgeQuery::kEvery:
        return among;
      case EdgeQuery::kOfFaces: {
        TopTools_MapOfShape faces;
        for (const TopoDS_Face& face : Select(shape_, query.faces)) faces.Add(face);
        return where(
            [&](const Crease& at) { return faces.Contains(at.one) || faces.Contains(at.other); });
      }
      case EdgeQuery::kParallel:
        return where([&](const Crease& at) {
          const std::optional<gp_Dir> way = StraightWay(at.edge);
          return way && way->IsParallel(ToXyz(query.vector), part::kParallelAngle);
        });
      case EdgeQuery::kStraight:
        return where([](const Crease& at) { return StraightWay(at.edge).has_value(); });
      case EdgeQuery::kCircular:
        return where([](const Crease& at) { return IsCircular(at.edge); });
      case EdgeQuery::kConcave:
        return where([](const Crease& at) { return !at.is_convex; });
      case EdgeQuery::kConvex:
        return where([](const Crease& at) { return at.is_convex; });
      case EdgeQuery::kNear:
        return Nearest(ToXyz(query.vector), path + ".near", among);
      case EdgeQuery::kAnyOf:
        return AnyOf(query.terms, path, among);
      case EdgeQuery::kAllOf:
        return AllOf(query.terms, path + ".all", among);
    }
    throw std::logic_error("not a rule for edges");
  }

  const std::vector<Crease> creases;

 private:
  Picks AnyOf(const std::vector<EdgeQuery>& terms, const std::string& path,
              const Picks& among) const {
    Picks picks;
    for (size_t i = 0; i < terms.size(); ++i)
      picks.merge(Pick(terms[i], fmt::format("{}[{}]", path, i), among));
    return picks;
  }

  // The terms with a point come last, so that the other terms can settle their ties.
  Picks AllOf(const std::vector<EdgeQuery>& terms, const std::string& path, Picks picks) const {
    for (const bool is_near : {false, true}) {
      for (size_t i = 0; i < terms.size(); ++i) {
        if ((terms[i].rule == EdgeQuery::kNear) == is_near)
          picks = Pick(terms[i], fmt::format("{}[{}]", path, i), picks);
      }
    }
    return picks;
  }

  Picks Nearest(const gp_Pnt& point, const std::string& path, const Picks& among) const {
    if (creases.empty()) return {};
    const TopoDS_Shape vertex = BRepBuilderAPI_MakeVertex(point);
    std::vector<gp_Pnt> feet;
    feet.reserve(creases.size());
    for (const Crease& crease : creases) {
      feet.push_back(BRepExtrema_DistShapeShape(vertex, crease.edge).PointOnShape2(1));
    }
    const gp_Pnt nearest =
        std::ranges::min(feet, {}, [&](const gp_Pnt& foot) { return point.Distance(foot); });
    const double least = point.Distance(nearest);
    Picks ties;
    std::ranges::copy_if(among, std::inserter(ties, ties.end()),
                         [&](size_t i) { return point.Distance(feet[i]) < least + kSameMm; });
    // A seam may have cut one edge in two, just there.
    const auto is_of_first = [&](size_t i) {
      const size_t first = *ties.begin();
      return creases[i].one.IsSame(creases[first].one) &&
             creases[i].other.IsSame(creases[first].other) &&
             feet[i].IsEqual(feet[first], kOnCurveMm);
    };
    if (!std::ranges::all_of(ties, is_of_first)) {
      RejectIfFar(point, path, std::nullopt);
      RejectTie(point, ties);
    }
    RejectIfFar(point, path, ties.empty() ? nearest : feet[*ties.begin()]);
    return ties;
  }

  // A point may lie outside the target's bounding box by as much as the box's diagonal. `on_edge`
  // selects the same as the point. mechc-design reads it from the end of the message, to rewrite a
  // stored run.
  void RejectIfFar(const gp_Pnt& point, const std::string& path,
                   const std::optional<gp_Pnt>& on_edge) const {
    if (bounds_.IsVoid()) bounds_ = TightBounds(shape_);
    const double diagonal = std::sqrt(bounds_.SquareExtent());
    for (int axis = 1; axis <= 3; ++axis) {
      const double given = point.Coord(axis);
      const double allowed = std::clamp(given, bounds_.CornerMin().Coord(axis) - diagonal,
                                        bounds_.CornerMax().Coord(axis) + diagonal);
      if (std::abs(given - allowed) <= kToleranceMm) continue;
      const std::string name = fmt::format("{}[{}]", path, axis - 1);
      Violation violation = PastLimit({Scope::kIntent, name, "mm", given}, Reason::kOutOfRange,
                                      {given > allowed ? Bound::kMax : Bound::kMin, allowed},
                                      "to be near the target, which runs " + InWords(bounds_));
      if (on_edge) {
        constexpr int kDecimals = 7;  // With fewer, edges that meet at the point might not tie.
        violation.message += fmt::format(
            "; for the nearest edge, use [{}, {}, {}]", Decimal(on_edge->X(), kDecimals),
            Decimal(on_edge->Y(), kDecimals), Decimal(on_edge->Z(), kDecimals));
      }
      throw Rejected(violation);
    }
  }

  [[noreturn]] void RejectTie(const gp_Pnt& point, const Picks& ties) const {
    constexpr size_t kMostListed = 8;
    std::vector<std::string> middles;
    for (const size_t i : ties) middles.push_back(InWords(PointAt(creases[i].edge, 0.5)));
    std::ranges::sort(middles);
    middles.resize(std::min(middles.size(), kMostListed));
    throw Rejected(path_, Reason::kAmbiguous,
                   fmt::format("has {} edges equally near {}; for one of them, use {}{}",
                               ties.size(), InWords(point), fmt::join(middles, " or "),
                               ties.size() > kMostListed ? ", and so on" : ""));
  }

  const TopoDS_Shape& shape_;
  const std::string& path_;
  mutable Bnd_Box bounds_;  // This is void until a point needs it.
};

}  // namespace

std::vector<Crease> Select(const TopoDS_Shape& shape, const EdgeQuery& query,
                           const std::string& path) {
  const Picker picker(shape, path);
  Picks all;
  for (size_t i = 0; i < picker.creases.size(); ++i) all.insert(i);
  std::vector<Crease> picked;
  for (const size_t i : picker.Pick(query, path, all)) picked.push_back(picker.creases[i]);
  if (picked.empty()) {
    throw Rejected(
        path, Reason::kTouchesNothing,
        fmt::format(
            "selects none of the target's {} sharp edges{}", all.size(),
            query.rule == EdgeQuery::kOfFaces
                ? R"(, since no flat face looks that way; for the edge at a point, give {"near": [x, y, z]})"
                : ""));
  }
  return picked;
}

bool HasConcaveEdge(const TopoDS_Shape& shape) {
  return !std::ranges::all_of(CreasesOf(shape), &Crease::is_convex);
}

bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape) {
  TopTools_MapOfShape sharp;
  for (const Crease& crease : CreasesOf(shape)) sharp.Add(crease.edge);
  return std::ranges::any_of(PartsOf(Together(faces), TopAbs_EDGE), [&](const TopoDS_Shape& edge) {
    return !sharp.Contains(edge) && !BRep_Tool::Degenerated(TopoDS::Edge(edge));
  });
}

}  // namespace mechc::worker
