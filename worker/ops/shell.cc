// Hollows each solid of a body, by the first of the kernel's methods that passes the checks, or
// else by construction.

#include <algorithm>

#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepOffsetAPI_MakeThickSolid.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <fmt/format.h>

#include "worker/checks/validity.h"
#include "worker/checks/wall_volume.h"
#include "worker/checks/walls.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/order.h"
#include "worker/kernel/refit.h"
#include "worker/kernel/search.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/tidy.h"
#include "worker/naming/roles.h"
#include "worker/ops/ops.h"
#include "worker/query/edges.h"
#include "worker/query/faces.h"
#include "worker/query/placing.h"
#include "worker/shell/offset_solid.h"
#include "worker/shell/tube.h"

namespace mechc::worker {
namespace {

constexpr double kOffsetToleranceMm = 1e-4;

// The kernel's ways to offset faces. Each manages solids that the others do not.
struct Offsetting {
  GeomAbs_JoinType join;
  bool intersects_all;
};

// The last is the likeliest to crash. Arcs would round the inner walls at a concave edge.
constexpr auto kOffsettings = std::to_array<Offsetting>(
    {{GeomAbs_Intersection, false}, {GeomAbs_Arc, false}, {GeomAbs_Intersection, true}});

using Construction = TopoDS_Shape (*)(const TopoDS_Shape& solid, const Shapes& open,
                                      double thickness);

struct Hollowing {
  const part::Step& step;
  const Asker& asker;
  std::optional<part::FaceQuery> open_faces;
  double thickness;                     // This is negative if the walls grow outward.
  Construction construction = nullptr;  // If this is null, the kernel offsets the faces.
};

std::vector<TopoDS_Face> Openings(const Body& body, const Hollowing& job) {
  return job.open_faces ? Select(body, *job.open_faces, job.asker) : std::vector<TopoDS_Face>();
}

// With no face open, what the kernel gives is the cavity or, for outward walls, the whole outside.
TopoDS_Shape OffsetByKernel(const Body& solid, const Shapes& open, double thickness,
                            Offsetting method) {
  BRepOffsetAPI_MakeThickSolid maker;
  maker.MakeThickSolidByJoin(PartsOf(solid.shape(), TopAbs_SOLID).front(), Listed(open), -thickness,
                             kOffsetToleranceMm, BRepOffset_Skin, method.intersects_all,
                             /*SelfInter=*/false, method.join);
  if (!maker.IsDone() || PartsOf(maker.Shape(), TopAbs_SOLID).size() != 1)
    throw Unsound("it cannot offset the faces");
  RefitStrayEdges(maker.Shape());
  return InOrder(maker.Shape());
}

// Returns the walls that lie between a solid and its offset.
Body WallsTo(const Body& offset, const Body& solid, const Hollowing& job) {
  return job.thickness > 0 ? Less(solid, {offset}).body : Less(offset, {solid}).body;
}

// A face that is tangent to its neighbour has no rim at which a wall could end. So this cuts the
// sealed cavity out, and then the wall straight over the cavity's own face.
Body LessCavity(const Body& solid, const Shapes& open, const TopoDS_Shape& offset,
                const Hollowing& job) {
  const Body cavity(RoughVolume(offset) < 0 ? offset.Reversed() : offset, job.step);
  Body closed = WallsTo(cavity, solid, job);
  if (open.empty()) return closed;
  const Ruler to_open(open);
  std::vector<Body> lids;
  for (const TopoDS_Face& face : FacesOf(cavity.shape())) {
    const std::optional<gp_Dir> normal = FlatNormal(face);
    if (!normal) continue;
    const gp_Vec outward = gp_Vec(*normal) * job.thickness;
    const auto is_under_opening = [&](const gp_Ax1& out) {
      return to_open.IsWithin(kOffsetToleranceMm, out.Location().Translated(outward));
    };
    if (std::ranges::any_of(PointsWithin(face), is_under_opening))
      lids.emplace_back(BRepPrimAPI_MakePrism(face, outward, /*Copy=*/true), job.step);
  }
  if (lids.empty()) throw Unsound("its cavity does not reach the opening");
  return Less(closed, lids).body;
}

// With no method of the kernel's, the offset is constructed.
Body Walls(std::optional<Offsetting> method, const Body& solid, const Shapes& open,
           const Hollowing& job) {
  const auto offset = [&](const Shapes& faces) {
    return method ? OffsetByKernel(solid, faces, job.thickness, *method)
                  : job.construction(solid.shape(), faces, job.thickness);
  };
  if (open.empty() || HasTangentEdge(open, solid.shape()))
    return LessCavity(solid, open, offset({}), job);
  return method ? solid.Becoming(offset(open), Body::Unchanged, job.step)
                : WallsTo({offset(open), job.step}, solid, job);
}

Body HollowedBy(std::optional<Offsetting> method, const Body& solid,
                const std::vector<bool>& is_open, const Hollowing& job) {
  Shapes open;
  Shapes walls;
  const std::vector<TopoDS_Face> faces = FacesOf(solid.shape());
  for (size_t i = 0; i < faces.size(); ++i) (is_open[i] ? open : walls).push_back(faces[i]);
  Body hollowed = Walls(method, solid, open, job);

  const auto skin_count = [](const Body& body) {
    return PartsOf(body.shape(), TopAbs_SHELL).size();
  };
  const bool is_smaller = hollowed.rough_volume() <= solid.rough_volume() * (1 - kSameVolumeShare);
  if (hollowed.empty() || (job.thickness > 0 && !is_smaller)) throw Unsound("it is not hollow");
  if (!open.empty() && skin_count(hollowed) > skin_count(solid)) throw Unsound("it is not open");
  const double inner_area = CheckWalls(solid.shape(), walls, open, hollowed.shape(), job.thickness);
  CheckWallVolume(solid.shape(), walls, hollowed, job.thickness, inner_area);
  if (method && CrossesItself(hollowed.shape())) throw Unsound("it crosses itself");
  return hollowed;
}

Body HollowedSolid(const Body& solid, const std::vector<TopoDS_Face>& openings,
                   const Hollowing& job) {
  std::vector<bool> is_open;
  for (const TopoDS_Face& face : FacesOf(solid.shape()))
    is_open.push_back(std::ranges::count(openings, face) > 0);
  const auto needs_mitre = [&](const Crease& crease) {
    return crease.is_convex == (job.thickness < 0);
  };
  if (job.construction != nullptr) return HollowedBy(std::nullopt, solid, is_open, job);
  for (const Offsetting method : kOffsettings) {
    if (method.join == GeomAbs_Arc && std::ranges::any_of(CreasesOf(solid.shape()), needs_mitre))
      continue;
    const auto attempt = [&] { return HollowedBy(method, solid.Copy(), is_open, job); };
    if (std::optional<Body> hollowed = UnlessUnsound(attempt)) return *std::move(hollowed);
  }
  throw Unsound("it cannot hollow the solid");
}

Body Hollowed(const Body& whole, const Hollowing& job) {
  // A half turn of a revolve leaves its flat side in two, which would pass for tangent neighbours.
  const bool is_split = Openings(whole, job).size() > 1;
  const Body body = is_split ? Tidied(whole).value_or(whole) : whole;
  const std::vector<TopoDS_Face> openings = Openings(body, job);
  std::vector<Body> hollowed;
  for (const Body& solid : body.Solids()) hollowed.push_back(HollowedSolid(solid, openings, job));
  return job.thickness > 0 ? Body::Gathered(hollowed) : UnionOf(hollowed);
}

// The kernel fails where a small blend leaves no trace on the inner walls. But if the blends only
// took material, and none within the thickness of the cavity, the cavity is that of the sharp body.
Body HollowedAsIfSharp(const Body& body, const Body& sharp, const Hollowing& job) {
  if (Openings(sharp, job).size() != Openings(body, job).size()) throw Unsound("a blend is open");
  const Body trimmings = Less(sharp, {body}).body;
  if (trimmings.empty() || !Less(body, {sharp}).body.empty())
    throw Unsound("a blend added material");
  const Body sealed = Less(sharp, {Hollowed(sharp, {job.step, job.asker, {}, job.thickness})}).body;
  if (BRepExtrema_DistShapeShape(sealed.shape(), trimmings.shape()).Value() <
      job.thickness - kSameMm) {
    throw Unsound("a blend shows inside");
  }
  return Less(body, {job.open_faces ? Less(sharp, {Hollowed(sharp, job)}).body : sealed}).body;
}

// Each version of the kernel fails at other offsets of freeform faces that meet.
bool HasSeveralFreeformFaces(const Body& body) {
  return std::ranges::count_if(FacesOf(body.shape()), [](const TopoDS_Face& face) {
           return IsFreeform(face) && !FlatNormal(face);
         }) > 1;
}

// Where a neck is thinner than two walls, it stays solid, and its end does not open.
void WarnOfClosedFaces(const std::vector<TopoDS_Face>& open, const Body& hollowed,
                       const Asker& asker, Warnings& warnings) {
  const Ruler to_skin({hollowed.shape()});
  for (const TopoDS_Face& face : open) {
    const std::vector<gp_Ax1> points = PointsWithin(face);
    const auto is_left = [&](const gp_Ax1& out) {
      return to_skin.IsWithin(kLevelMm, out.Location());
    };
    const auto is_whole = [&](const TopoDS_Face& heir) {
      return std::abs(RoughArea(heir) / RoughArea(face) - 1) < kSameMm &&
             Ruler({heir}).IsWithin(kLevelMm, points.front().Location());
    };
    if (!std::ranges::all_of(points, is_left) ||
        std::ranges::none_of(FacesOf(hollowed.shape()), is_whole))
      continue;
    return Warn(asker.path, Reason::kTouchesNothing,
                fmt::format("selects the face at {}, but the body is too thin there for two walls, "
                            "so that face stays closed; use a thinner wall, or drill it",
                            InWords(points.front().Location())),
                warnings);
  }
}

// The rim of an opening is what is left of the open face, and counts as made by the shell too.
void CreditRims(const TopoDS_Face& open, Lineage lineage, const part::Step& step, Body& hollowed) {
  const std::optional<gp_Ax1> plane = PlaneOfAll({open});
  lineage.Credit(step);
  lineage.arrival = nullptr;
  for (const TopoDS_Face& face : FacesOf(hollowed.shape())) {
    if (!plane || !LiesIn(face, *plane) ||
        BRepExtrema_DistShapeShape(face, open).Value() > kLevelMm)
      continue;
    hollowed.EditLineage(face).Merge(lineage);
  }
}

}  // namespace

void Apply(const part::Shell& shell, const Work& work) {
  const part::Step& step = work.step;
  Body& body = work.piece.body;
  const std::vector<Unblended>& earlier = work.piece.unblended;
  const Asker asker{work.model.history, step.path + ".params.open_face"};
  const Body whole = body;
  const auto open =
      shell.open_faces ? SelectSome(body, *shell.open_faces, asker) : std::vector<TopoDS_Face>();
  if (open.size() == FacesOf(body.shape()).size()) {
    throw Rejected(asker.path, Reason::kEmptySolid, "selects every face, which leaves no wall");
  }
  const auto job_at = [&](double thickness, Construction construction) {
    return Hollowing{step, asker, shell.open_faces, shell.is_outward ? -thickness : thickness,
                     construction};
  };
  const Attempt by_kernel = [&](double thickness) {
    const Hollowing job = job_at(thickness, nullptr);
    const Body* sharp = nullptr;
    for (auto last = earlier.rbegin(); last != earlier.rend() && last->size <= job.thickness;
         ++last)
      sharp = &last->body;
    const auto as_if_sharp = [&] { return HollowedAsIfSharp(whole, *sharp, job); };
    std::optional<Body> hollowed = sharp != nullptr ? UnlessUnsound(as_if_sharp) : std::nullopt;
    return hollowed ? *std::move(hollowed) : Hollowed(whole, job);
  };
  const auto by = [&](Construction construction) -> Attempt {
    return [&, construction](double thickness) {
      return Hollowed(whole, job_at(thickness, construction));
    };
  };
  const std::chrono::seconds most_cpu(5 + FacesOf(whole.shape()).size() / 2);
  std::vector<Method> methods{{by_kernel, 1, most_cpu}, {by(OffsetSolid), 2, most_cpu}};
  if (HasSeveralFreeformFaces(whole) && IsTube(whole.shape()))
    methods.insert(methods.begin(), {by(OffsetTube), 1, most_cpu});
  Made made = AtSizeOrReject({shell.thickness.value, step.path + ".params.thickness",
                              "hollow the body", "cut a smaller solid out of it", whole.shape()},
                             methods);
  body = std::move(made.body);
  if (made.method > 0 || HasSeveralFreeformFaces(whole)) NoteConstructed();
  WarnOfClosedFaces(open, body, asker, work.model.warnings);
  for (const TopoDS_Face& face : open) CreditRims(face, whole.LineageOf(face), step, body);
  NameWalls(body, step, whole, shell.thickness.value);
}

}  // namespace mechc::worker
