#include "worker/kernel/tidy.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Surface.hxx>
#include <ShapeCustom.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/isolation.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/work_limit.h"

namespace mechc::worker {
namespace {

// Joining faces may change a rough volume by this share.
constexpr double kTidySlack = 2e-4;

// This is five times the most that joining faces was seen to take, when it did finish.
constexpr size_t kMostReferencesPerEdge = 10000;

// Returns the edges of a thread's faces, and of any cylinder that they cut into. Joined, such faces
// would wind round their cylinder many times, and the kernel would never finish with them.
Shapes EdgesAroundThreads(const Body& body) {
  Shapes faces;
  for (const TopoDS_Face& face : FacesOf(body.shape())) {
    if (IsOfThread(face, body)) faces.push_back(face);
  }
  if (faces.empty()) return {};
  const Ancestors around = FacesAround(body.shape(), TopAbs_EDGE);
  for (const TopoDS_Shape& edge : PartsOf(Together(faces), TopAbs_EDGE)) {
    for (const TopoDS_Shape& face : around.FindFromKey(edge)) {
      if (!FlatNormal(TopoDS::Face(face))) faces.push_back(face);
    }
  }
  return PartsOf(Together(faces), TopAbs_EDGE);
}

// Returns the edges between spherical faces whose poles differ. The kernel never finishes joining
// some of those.
Shapes EdgesBetweenSpheres(const TopoDS_Shape& shape) {
  const Ancestors around = FacesAround(shape, TopAbs_EDGE);
  Shapes edges;
  for (int i = 1; i <= around.Size(); ++i) {
    const std::optional<RoundFace> one = AsRound(TopoDS::Face(around(i).First()));
    const std::optional<RoundFace> other = AsRound(TopoDS::Face(around(i).Last()));
    if (one && other && one->type == GeomAbs_Sphere && other->type == GeomAbs_Sphere &&
        !(one->axes.Direction().IsEqual(other->axes.Direction(), kSameMm) &&
          one->axes.XDirection().IsEqual(other->axes.XDirection(), kSameMm))) {
      edges.push_back(around.FindKey(i));
    }
  }
  return edges;
}

bool AreOnOneRoundSurface(const TopoDS_Face& first, const TopoDS_Face& second) {
  const std::optional<RoundFace> one = AsRound(first);
  const std::optional<RoundFace> other = AsRound(second);
  if (!one || !other || one->type != other->type || one->type == GeomAbs_Sphere ||
      !other->IsCoaxial(one->axes.Axis()))
    return false;
  const BRepAdaptor_Surface surface(second);
  const gp_Pnt middle = surface.Value((surface.FirstUParameter() + surface.LastUParameter()) / 2,
                                      (surface.FirstVParameter() + surface.LastVParameter()) / 2);
  return Surface(first).HasAtDepth(middle, 0, kSameMm);
}

// Returns the faces that adjoin another face of the same cylinder, cone or torus.
std::vector<TopoDS_Face> RoundFacesToJoin(const TopoDS_Shape& shape) {
  const Ancestors around = FacesAround(shape, TopAbs_EDGE);
  Shapes faces;
  for (int i = 1; i <= around.Size(); ++i) {
    const TopTools_ListOfShape& sides = around(i);
    if (sides.Size() == 2 &&
        AreOnOneRoundSurface(TopoDS::Face(sides.First()), TopoDS::Face(sides.Last())))
      Append({sides.First(), sides.Last()}, faces);
  }
  return FacesOf(Together(faces));
}

// Puts a right-handed round face on the same surface with the directions of these axes, and with
// its angles starting within the first turn. Its shape does not change.
void Realign(const TopoDS_Face& face, const gp_Ax3& axes) {
  const gp_Ax3 own = AsRound(face).value().axes;
  const bool is_opposed = own.Direction().Dot(axes.Direction()) < 0;
  const double turn = axes.XDirection().AngleWithRef(own.XDirection(), axes.Direction());
  const Handle(Geom_Surface) whole = GeomAdaptor_Surface(BRep_Tool::Surface(face)).Surface();
  const auto surface =
      is_opposed ? whole->UReversed()->VReversed() : Handle(Geom_Surface)::DownCast(whole->Copy());
  surface->Rotate(gp_Ax1(own.Location(), axes.Direction()), -turn);

  const BRepAdaptor_Surface ranges(face);
  const auto shift = [&](double first, double last, double by) {
    const double start = (is_opposed ? -last : first) + by;
    return by - 2 * M_PI * std::floor(start / (2 * M_PI) + kSameMm);
  };
  gp_Trsf2d map;
  map.SetScale({0, 0}, is_opposed ? -1 : 1);
  map.SetTranslationPart(
      {shift(ranges.FirstUParameter(), ranges.LastUParameter(), turn),
       surface->IsVPeriodic() ? shift(ranges.FirstVParameter(), ranges.LastVParameter(), 0) : 0});
  PutOnSurface(face, surface, map);
}

// The kernel never finishes joining two round faces whose angles it maps onto each other wrongly,
// as it does after a mirror. So in this copy, all the faces that it could join count their angles
// alike.
Body WithAnglesAligned(const Body& body) {
  if (RoundFacesToJoin(body.shape()).empty()) return body.Copy();
  Body aligned = body.WithShape(ShapeCustom::DirectFaces(body.shape())).Copy();
  std::vector<RoundFace> standards;
  for (const TopoDS_Face& face : RoundFacesToJoin(aligned.shape())) {
    if (IsOfThread(face, aligned)) continue;
    const RoundFace round = AsRound(face).value();
    auto standard = std::ranges::find_if(
        standards, [&](const RoundFace& each) { return round.IsCoaxial(each.axes.Axis()); });
    if (standard == standards.end()) standard = standards.insert(standard, round);
    Realign(face, standard->axes);
  }
  return aligned;
}

// The kernel sometimes spoils a solid in joining its faces, and may change its input, so it gets a
// copy and has to show the same volume.
std::optional<Body> Unified(const Body& body) {
  const Body copy = WithAnglesAligned(body);
  ShapeUpgrade_UnifySameDomain unifier(copy.shape());
  for (const TopoDS_Shape& edge : EdgesAroundThreads(copy)) unifier.KeepShape(edge);
  for (const TopoDS_Shape& edge : EdgesBetweenSpheres(copy.shape())) unifier.KeepShape(edge);
  const auto edge_count = [](const TopoDS_Shape& shape) {
    return PartsOf(shape, TopAbs_EDGE).size();
  };
  {
    const WorkLimit limit(kMostReferencesPerEdge * edge_count(body.shape()));
    unifier.Build();
  }
  if (edge_count(unifier.Shape()) == edge_count(body.shape())) return std::nullopt;
  Body tidy(
      unifier.Shape(), {&copy}, [&](const TopoDS_Shape& face) -> auto& {
        return unifier.History()->Modified(face);
      });
  tidy.Check();
  const bool is_same = std::abs(tidy.rough_volume() / RoughVolume(body.shape()) - 1) < kTidySlack;
  return is_same ? std::optional(std::move(tidy)) : std::nullopt;
}

}  // namespace

// The kernel never finishes with some round faces that have spline edges. They then stay apart.
std::optional<Body> Tidied(const Body& body) {
  if (std::ranges::all_of(RoundFacesToJoin(body.shape()), HasOnlyLinesAndCircles))
    return Unified(body);
  const std::chrono::seconds most_cpu(2 + FacesOf(body.shape()).size() / 20);
  const Outcome outcome = Isolated([&] { return Unified(body).value_or(Body()); }, most_cpu);
  if (outcome.has_hung) NoteConstructed();
  return outcome.body && !outcome.body->empty() ? outcome.body : std::nullopt;
}

}  // namespace mechc::worker
