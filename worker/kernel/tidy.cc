#include "worker/kernel/tidy.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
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

// Returns whether the kernel may take the face for one on a cylinder.
bool MayBeCylinder(const BRepAdaptor_Surface& surface) {
  if (surface.GetType() == GeomAbs_SurfaceOfExtrusion)
    return surface.BasisCurve()->GetType() == GeomAbs_Circle;
  if (surface.GetType() == GeomAbs_SurfaceOfRevolution)
    return surface.BasisCurve()->GetType() == GeomAbs_Line;
  return surface.GetType() == GeomAbs_Cylinder;
}

// The kernel joins only lines, circles and the edges that stand for a pole.
bool MayShareCurve(const TopoDS_Edge& first, const TopoDS_Edge& second) {
  if (BRep_Tool::Degenerated(first) || BRep_Tool::Degenerated(second))
    return BRep_Tool::Degenerated(first) && BRep_Tool::Degenerated(second);
  const BRepAdaptor_Curve one(first);
  const BRepAdaptor_Curve other(second);
  if (one.GetType() != other.GetType()) return false;
  if (one.GetType() == GeomAbs_Line)
    return one.Line().Direction().IsParallel(other.Line().Direction(), part::kParallelAngle);
  return one.GetType() == GeomAbs_Circle &&
         one.Circle().Location().IsEqual(other.Circle().Location(), kSameMm);
}

// Most results have nothing to join, and this sees that far sooner than the kernel.
bool MayHaveAnyToJoin(const Body& body) {
  const auto any_pair = [](const Ancestors& around, const auto& test) {
    return std::any_of(around.cbegin(), around.cend(), [&](const TopTools_ListOfShape& pair) {
      return pair.Size() == 2 && test(pair.First(), pair.Last());
    });
  };
  Ancestors faces = FacesAround(body.shape(), TopAbs_EDGE);
  for (const TopoDS_Shape& kept : EdgesAroundThreads(body)) faces.RemoveKey(kept);
  Ancestors edges;
  TopExp::MapShapesAndUniqueAncestors(body.shape(), TopAbs_VERTEX, TopAbs_EDGE, edges);
  return any_pair(edges,
                  [](const TopoDS_Shape& one, const TopoDS_Shape& other) {
                    return MayShareCurve(TopoDS::Edge(one), TopoDS::Edge(other));
                  }) ||
         any_pair(faces, [](const TopoDS_Shape& one, const TopoDS_Shape& other) {
           return MayShareSurface(TopoDS::Face(one), TopoDS::Face(other));
         });
}

// Returns the twins in `copy` of the body's sound faces, but for those that the kernel may have
// changed in making `joined` of the copy. It may change any edge of a new face.
Shapes StillSound(const Shapes& sound_faces, const Body& body, const Body& copy,
                  const TopoDS_Shape& joined) {
  TopTools_IndexedMapOfShape sound;
  TopTools_IndexedMapOfShape old_faces;
  TopTools_IndexedMapOfShape touched;
  for (const TopoDS_Shape& face : sound_faces) sound.Add(face);
  TopExp::MapShapes(copy.shape(), TopAbs_FACE, old_faces);
  for (const TopoDS_Face& face : FacesOf(joined)) {
    if (!old_faces.Contains(face)) TopExp::MapShapes(face, TopAbs_EDGE, touched);
  }
  const auto is_touched = [&](const TopoDS_Shape& edge) { return touched.Contains(edge); };
  Shapes twins;
  for (int i = 1; const TopoDS_Face& face : FacesOf(body.shape())) {
    const TopoDS_Shape& twin = old_faces(i++);
    if (sound.Contains(face) && std::ranges::none_of(PartsOf(twin, TopAbs_EDGE), is_touched))
      twins.push_back(twin);
  }
  return twins;
}

// The kernel sometimes spoils a solid in joining its faces, and may change its input, so it gets a
// copy and has to show the same volume.
std::optional<Body> Unified(const Body& body, const Shapes& sound_faces, bool has_round_to_join) {
  const Body copy = has_round_to_join ? WithAnglesAligned(body) : body.Copy();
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
  tidy.Check(has_round_to_join ? Shapes() : StillSound(sound_faces, body, copy, tidy.shape()));
  const bool is_same = std::abs(tidy.rough_volume() / RoughVolume(body.shape()) - 1) < kTidySlack;
  return is_same ? std::optional(std::move(tidy)) : std::nullopt;
}

}  // namespace

bool MayShareSurface(const TopoDS_Face& first, const TopoDS_Face& second) {
  const BRepAdaptor_Surface one(first, /*R=*/false);
  const BRepAdaptor_Surface other(second, /*R=*/false);
  if (one.Surface().Surface() == other.Surface().Surface()) return true;
  if (std::max(one.GetType(), other.GetType()) > GeomAbs_Torus) {
    return (MayBeCylinder(one) && MayBeCylinder(other)) ||
           (FlatNormal(one.GetType() > other.GetType() ? first : second) &&
            FlatNormal(one.GetType() > other.GetType() ? second : first));
  }
  if (one.GetType() != other.GetType()) return false;
  if (one.GetType() == GeomAbs_Plane)
    return one.Plane().Axis().IsParallel(other.Plane().Axis(), part::kParallelAngle);
  if (one.GetType() == GeomAbs_Sphere)
    return one.Sphere().Location().IsEqual(other.Sphere().Location(), kSameMm);
  return AreOnOneRoundSurface(first, second);
}

// The kernel never finishes with some round faces that have spline edges. They then stay apart.
std::optional<Body> Tidied(const Body& body, const Shapes& sound_faces) {
  if (!MayHaveAnyToJoin(body)) return std::nullopt;
  const std::vector<TopoDS_Face> round = RoundFacesToJoin(body.shape());
  const auto unified = [&] { return Unified(body, sound_faces, !round.empty()); };
  if (std::ranges::all_of(round, HasOnlyLinesAndCircles)) return unified();
  const std::chrono::seconds most_cpu(2 + FacesOf(body.shape()).size() / 20);
  const Outcome outcome = Isolated([&] { return unified().value_or(Body()); }, most_cpu);
  if (outcome.has_hung) NoteConstructed();
  return outcome.body && !outcome.body->empty() ? outcome.body : std::nullopt;
}

}  // namespace mechc::worker
