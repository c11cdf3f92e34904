#include "worker/query/faces.h"

#include <algorithm>
#include <map>

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRep_Tool.hxx>
#include <Precision.hxx>

#include "core/rejection/names.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"
#include "worker/query/by_id.h"
#include "worker/query/near.h"
#include "worker/query/picker.h"

namespace mechc::worker {
namespace {

using part::FaceQuery;

// A direction that is typed to three decimals is within this many radians of the one meant.
constexpr double kTypedAngle = 2e-3;

// Returns the face normal that a slanted direction stands for, or else the direction itself.
gp_Dir Snapped(const part::Vector& facing, const std::vector<TopoDS_Face>& faces) {
  const gp_Dir typed(ToXyz(facing));
  gp_Dir nearest = typed;
  double least = AsWorldAxis(facing) ? 0 : kTypedAngle;
  for (const TopoDS_Face& face : faces) {
    const std::optional<gp_Dir> normal = least > 0 ? FlatNormal(face) : std::nullopt;
    if (!normal || normal->Angle(typed) >= least) continue;
    nearest = *normal;
    least = normal->Angle(typed);
  }
  return nearest;
}

class FacePicker {
 public:
  FacePicker(const Body& body, const Asker& asker)
      : faces(FacesOf(body.shape())), body_(body), asker_(asker) {}

  // Picks from the faces in `among`, which may settle a tie. `path` is the query's own.
  Picks Pick(const FaceQuery& query, const std::string& path, const Picks& among) const {
    switch (query.rule) {
      case FaceQuery::kFacing: {
        const Picks outermost = Outermost(query.vector, MadeBy(query));
        return Where(among, [&](size_t i) { return outermost.contains(i); });
      }
      case FaceQuery::kMadeBy: {
        const Picks made = MadeBy(query);
        return Where(among, [&](size_t i) { return made.contains(i); });
      }
      case FaceQuery::kNear:
        return Nearest(ToXyz(query.vector), path + ".near", among);
      case FaceQuery::kWithId: {
        const TopoDS_Face face = FaceWithId(body_, query.id, path + ".face");
        return Where(among, [&](size_t i) { return faces[i].IsSame(face); });
      }
      case FaceQuery::kFlat:
        return Where(among, [&](size_t i) { return FlatNormal(faces[i]).has_value(); });
      case FaceQuery::kCylindrical:
        return Where(among, [&](size_t i) {
          return BRepAdaptor_Surface(faces[i], /*R=*/false).GetType() == GeomAbs_Cylinder;
        });
      case FaceQuery::kAnyOf:
      case FaceQuery::kAllOf:
      case FaceQuery::kNot:
        break;
    }
    return PickByTerms(*this, query, path, among);
  }

  // Returns all the faces if the query names no makers.
  Picks MadeBy(const FaceQuery& query) const {
    const auto is_named = [&](const part::Step* maker) {
      return std::ranges::count(query.makers, maker - asker_.history.steps.data()) > 0;
    };
    return Where(AllPicks(faces.size()), [&](size_t i) {
      return query.makers.empty() ||
             std::ranges::any_of(body_.LineageOf(faces[i]).makers, is_named);
    });
  }

  std::vector<TopoDS_Face> Picked(const Picks& picks) const {
    return Mapped(picks, [this](size_t i) { return faces[i]; });
  }

  const std::vector<TopoDS_Face> faces;

 private:
  Picks Outermost(const part::Vector& facing, const Picks& among) const {
    const gp_Dir way = Snapped(facing, Picked(among));
    Picks outermost;
    double furthest = -Precision::Infinite();
    for (const size_t i : among) {
      const std::optional<gp_Dir> normal = FlatNormal(faces[i]);
      if (!normal || !normal->IsEqual(way, part::kParallelAngle)) continue;
      const TopoDS_Shape corner = PartsOf(faces[i], TopAbs_VERTEX).front();
      const double height = BRep_Tool::Pnt(TopoDS::Vertex(corner)).XYZ().Dot(way.XYZ());
      if (height > furthest + kLevelMm) outermost.clear();
      if (height >= furthest - kLevelMm) outermost.insert(i);
      furthest = std::max(furthest, height);
    }
    return outermost;
  }

  Picks Nearest(const gp_Pnt& point, const std::string& path, const Picks& among) const {
    RejectIfFar(point, path, TightBounds(body_.shape()));
    Bnd_Box spot;
    spot.Add(point);
    std::multimap<double, size_t> by_box;
    for (size_t i = 0; i < faces.size(); ++i)
      by_box.emplace(LooseBounds(faces[i]).Distance(spot), i);
    const TopoDS_Shape vertex = BRepBuilderAPI_MakeVertex(point);
    std::vector distances(faces.size(), Precision::Infinite());
    double least = Precision::Infinite();
    for (const auto& [to_box, i] : by_box) {
      if (to_box > least + kSameMm) break;
      distances[i] = BRepExtrema_DistShapeShape(vertex, faces[i]).Value();
      least = std::min(least, distances[i]);
    }
    Picks ties = Where(among, [&](size_t i) { return distances[i] < least + kSameMm; });
    if (ties.size() < 2) return ties;
    RejectTie(point, asker_.path, "faces",
              Mapped(ties, [this](size_t i) { return PointsWithin(faces[i]).front().Location(); }));
  }

  const Body& body_;
  const Asker& asker_;
};

std::string SomeOf(const std::set<std::string>& words) {
  constexpr size_t kMostListed = 12;
  std::vector listed(words.begin(), words.end());
  listed.resize(std::min(listed.size(), kMostListed));
  return fmt::format("{}{}", fmt::join(listed, ", "),
                     words.size() > kMostListed ? " and more" : "");
}

std::string WayInWords(const gp_Dir& way) {
  for (int axis = 0; axis < 3; ++axis) {
    const double along = way.Coord(axis + 1);
    if (std::abs(along) > std::cos(part::kParallelAngle))
      return part::WorldAxis{axis, along > 0 ? 1 : -1}.Name();
  }
  return InWords(gp_Pnt(way.XYZ()));
}

}  // namespace

std::vector<TopoDS_Face> Select(const Body& body, const FaceQuery& query, const Asker& asker) {
  const FacePicker picker(body, asker);
  return picker.Picked(picker.Pick(query, asker.path, AllPicks(picker.faces.size())));
}

std::vector<TopoDS_Face> SelectSome(const Body& body, const FaceQuery& query, const Asker& asker) {
  std::vector<TopoDS_Face> faces = Select(body, query, asker);
  if (!faces.empty()) return faces;
  const std::string what = query.rule == FaceQuery::kFacing && query.makers.empty()
                               ? fmt::format("is {}, but no flat face of the target looks that way",
                                             DirectionInWords(query.vector))
                               : "selects no face";
  throw Rejected(asker.path, Reason::kTouchesNothing,
                 fmt::format("{}; {}", what, FacesToChooseFrom(body, query, asker)));
}

std::string FacesToChooseFrom(const Body& body, const FaceQuery& query, const Asker& asker) {
  const FacePicker picker(body, asker);
  const std::vector<TopoDS_Face> named = picker.Picked(picker.MadeBy(query));
  const bool is_narrowed = !query.makers.empty() && !named.empty();
  std::set<std::string> ways;
  std::set<std::string> ids;
  size_t curved = 0;
  for (const TopoDS_Face& face : is_narrowed ? named : picker.faces) {
    const std::optional<gp_Dir> normal = FlatNormal(face);
    if (normal) ways.insert(WayInWords(*normal));
    curved += normal ? 0 : 1;
    for (const part::Step* maker : body.LineageOf(face).makers) {
      if (!maker->id.empty() && !is_narrowed) ids.insert(Quoted(maker->id));
    }
  }
  return fmt::format("{} {}, and {} curved{}", is_narrowed ? "that step left" : "the body has",
                     ways.empty() ? "no flat faces" : "flat faces that look " + SomeOf(ways),
                     curved,
                     ids.empty() ? "" : fmt::format("; its faces were made by {}", SomeOf(ids)));
}

}  // namespace mechc::worker
