#include "worker/kernel/tidy.h"

#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom2d_Curve.hxx>
#include <Geom_Surface.hxx>
#include <ShapeCustom.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>

#include "worker/kernel/round_faces.h"

namespace mechc::worker {
namespace {

// Joining faces may change a rough volume by this share.
constexpr double kTidySlack = 2e-4;

// Returns the edges of a thread's faces, and of any cylinder that they cut into. Joined, such faces
// would wind round their cylinder many times, and the kernel would never finish with them.
Shapes EdgesOfCrests(const Body& body) {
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

// Returns the edges between round faces whose angles count opposite ways, from different starts.
// The kernel loses the sign of that difference, and may then never finish joining them.
Shapes EdgesBetweenOpposed(const TopoDS_Shape& shape) {
  const Ancestors around = FacesAround(shape, TopAbs_EDGE);
  Shapes edges;
  for (int i = 1; i <= around.Size(); ++i) {
    const std::optional<RoundFace> one = AsRound(TopoDS::Face(around(i).First()));
    const std::optional<RoundFace> other = AsRound(TopoDS::Face(around(i).Last()));
    if (!one || !other || one->type != other->type || !other->IsCoaxial(one->axes.Axis())) continue;
    const bool are_opposed = one->axes.Direct() != other->axes.Direct() ||
                             one->axes.Direction().Dot(other->axes.Direction()) < 0;
    if (are_opposed && !one->axes.XDirection().IsParallel(other->axes.XDirection(), kSameMm))
      edges.push_back(around.FindKey(i));
  }
  return edges;
}

// Puts a cylindrical face on the same cylinder with the opposite axis. Its shape does not change.
void ReverseAxis(const TopoDS_Face& face) {
  const BRep_Builder builder;
  TopLoc_Location location;
  const Handle(Geom_Surface) reversed =
      BRep_Tool::Surface(face, location)->UReversed()->VReversed();
  const auto turned = [&](const TopoDS_Shape& edge) {
    double first = 0;
    double last = 0;
    const auto curve = BRep_Tool::CurveOnSurface(TopoDS::Edge(edge), face, first, last);
    return Handle(Geom2d_Curve)::DownCast(curve->Mirrored(gp_Pnt2d(M_PI, 0)));
  };
  for (const TopoDS_Shape& side : PartsOf(face, TopAbs_EDGE)) {
    const TopoDS_Edge edge = TopoDS::Edge(side.Oriented(TopAbs_FORWARD));
    if (BRep_Tool::IsClosed(edge, face)) {
      builder.UpdateEdge(edge, turned(edge), turned(edge.Reversed()), reversed, location, 0);
    } else {
      builder.UpdateEdge(edge, turned(edge), reversed, location, 0);
    }
  }
  builder.UpdateFace(face, reversed, location, BRep_Tool::Tolerance(face));
}

// Returns a copy in which parallel cylinders all count their angles the same way.
Body WithCylindersAligned(const Body& body) {
  Body aligned = body.WithShape(ShapeCustom::DirectFaces(body.shape())).Copy();
  for (const TopoDS_Face& face : FacesOf(aligned.shape())) {
    const std::optional<RoundFace> round = AsRound(face);
    if (round && round->type == GeomAbs_Cylinder && !IsPositive(round->axes.Direction()))
      ReverseAxis(TopoDS::Face(face.Oriented(TopAbs_FORWARD)));
  }
  return aligned;
}

}  // namespace

// The kernel sometimes spoils a solid in joining its faces, and may change its input, so it gets a
// copy and has to show the same volume.
std::optional<Body> Tidied(const Body& body) {
  const Body copy =
      EdgesBetweenOpposed(body.shape()).empty() ? body.Copy() : WithCylindersAligned(body);
  ShapeUpgrade_UnifySameDomain unifier(copy.shape());
  for (const TopoDS_Shape& edge : EdgesOfCrests(copy)) unifier.KeepShape(edge);
  for (const TopoDS_Shape& edge : EdgesBetweenOpposed(copy.shape())) unifier.KeepShape(edge);
  unifier.Build();
  const auto edge_count = [](const TopoDS_Shape& shape) {
    return PartsOf(shape, TopAbs_EDGE).size();
  };
  if (edge_count(unifier.Shape()) == edge_count(body.shape())) return std::nullopt;
  Body tidy(
      unifier.Shape(), {&copy}, [&](const TopoDS_Shape& face) -> auto& {
        return unifier.History()->Modified(face);
      });
  tidy.Check();
  const bool is_same = std::abs(tidy.rough_volume() / RoughVolume(body.shape()) - 1) < kTidySlack;
  return is_same ? std::optional(std::move(tidy)) : std::nullopt;
}

}  // namespace mechc::worker
