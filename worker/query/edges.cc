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

namespace mechc::worker {
namespace {

using part::Selector;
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

// `edge` runs as it does in `one`. Nothing if the faces are tangent all along it.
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

  // Picks from those in `among`, which settles a tie. `path` is the selector's own.
  Picks Pick(const Selector& selector, const std::string& path, const Picks& among) const {
    if (selector.rule == Selector::kNear) return Nearest(selector, path + ".near", among);
    const std::vector<Selector>& terms = selector.terms;
    Picks picks;
    if (selector.rule == Selector::kAnyOf) {
      for (size_t i = 0; i < terms.size(); ++i)
        picks.merge(Pick(terms[i], fmt::format("{}[{}]", path, i), among));
    } else if (selector.rule == Selector::kAllOf) {
      picks = among;
      for (const bool is_near : {false, true}) {
        for (size_t i = 0; i < terms.size(); ++i) {
          if ((terms[i].rule == Selector::kNear) != is_near) continue;
          picks = Pick(terms[i], fmt::format("{}.all[{}]", path, i), picks);
        }
      }
    } else {
      TopTools_MapOfShape outermost;
      if (selector.rule == Selector::kFacing) {
        for (const TopoDS_Face& face : OutermostFaces(shape_, selector.heading))
          outermost.Add(face);
      }
      std::ranges::copy_if(among, std::inserter(picks, picks.end()),
                           [&](size_t i) { return Fits(creases[i], selector, outermost); });
    }
    return picks;
  }

  const std::vector<Crease> creases;

 private:
  static bool Fits(const Crease& crease, const Selector& selector,
                   const TopTools_MapOfShape& outermost) {
    switch (selector.rule) {
      case Selector::kFacing:
        return outermost.Contains(crease.one) || outermost.Contains(crease.other);
      case Selector::kParallel: {
        const std::optional<gp_Dir> way = StraightWay(crease.edge);
        return way && way->IsParallel(Along(selector.heading), 1e-6);
      }
      case Selector::kStraight:
        return StraightWay(crease.edge).has_value();
      case Selector::kCircular:
        return IsCircular(crease.edge);
      case Selector::kConcave:
        return !crease.is_convex;
      case Selector::kConvex:
        return crease.is_convex;
      default:
        return true;
    }
  }

  Picks Nearest(const Selector& selector, const std::string& path, const Picks& among) const {
    if (creases.empty()) return {};
    const auto& [x, y, z] = selector.point;
    const gp_Pnt point(x.value, y.value, z.value);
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
      RefuseIfFar(point, path, std::nullopt);
      RefuseTie(point, ties);
    }
    RefuseIfFar(point, path, ties.empty() ? nearest : feet[*ties.begin()]);
    return ties;
  }

  // A point may lie outside the target's bounding box by as much as the box's diagonal. `on_edge`
  // selects the same as the point. mechc-design reads it from the end of the message, to rewrite a
  // stored run.
  void RefuseIfFar(const gp_Pnt& point, const std::string& path,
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
      throw Refusal(violation);
    }
  }

  [[noreturn]] void RefuseTie(const gp_Pnt& point, const Picks& ties) const {
    constexpr size_t kMostListed = 8;
    std::vector<std::string> middles;
    for (const size_t i : ties) middles.push_back(InWords(PointAt(creases[i].edge, 0.5)));
    std::ranges::sort(middles);
    middles.resize(std::min(middles.size(), kMostListed));
    throw Refusal(path_, Reason::kAmbiguous,
                  fmt::format("has {} edges equally near {}; for one of them, use {}{}",
                              ties.size(), InWords(point), fmt::join(middles, " or "),
                              ties.size() > kMostListed ? ", and so on" : ""));
  }

  const TopoDS_Shape& shape_;
  const std::string& path_;
  mutable Bnd_Box bounds_;  // Void until a point needs it.
};

}  // namespace

std::vector<Crease> Select(const TopoDS_Shape& shape, const Selector& selector,
                           const std::string& path) {
  const Picker picker(shape, path);
  Picks all;
  for (size_t i = 0; i < picker.creases.size(); ++i) all.insert(i);
  std::vector<Crease> picked;
  for (const size_t i : picker.Pick(selector, path, all)) picked.push_back(picker.creases[i]);
  if (picked.empty()) {
    throw Refusal(path, Reason::kTouchesNothing,
                  fmt::format("selects none of the target's {} sharp edges", all.size()));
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
