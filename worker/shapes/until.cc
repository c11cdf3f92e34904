#include "worker/shapes/until.h"

#include <algorithm>

#include <BRepAlgoAPI_Splitter.hxx>
#include <IntCurvesFace_ShapeIntersector.hxx>
#include <gp_Lin.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/surfaces.h"
#include "worker/naming/roles.h"

namespace mechc::worker {
namespace {

bool Touches(const TopoDS_Shape& solid, const gp_Ax1& plane) {
  return std::ranges::any_of(FacesOf(solid),
                             [&](const TopoDS_Face& face) { return LiesIn(face, plane); });
}

Shapes PiecesAtStart(const TopoDS_Shape& pieces, const Prism& prism) {
  Shapes solids = PartsOf(pieces, TopAbs_SOLID);
  std::erase_if(solids, [&](const TopoDS_Shape& solid) { return !Touches(solid, prism.start); });
  return solids;
}

// The faces of the pieces that lie on the prism's own keep their ids. The others are its end.
Body OfPieces(const Shapes& pieces, const Prism& prism) {
  Body body(Together(pieces), prism.site.step);
  InheritIds(body, prism.body);
  NameFaces(body, prism.site.step, [](const TopoDS_Face& /*face*/) { return "end"; });
  return body;
}

Body Stopped(const Shapes& pieces, const Prism& prism, std::string_view otherwise) {
  const auto runs_on = [&](const TopoDS_Shape& solid) { return Touches(solid, prism.end); };
  if (std::ranges::any_of(pieces, runs_on))
    throw Rejected(prism.site.Path("until"), Reason::kTouchesNothing, otherwise);
  return OfPieces(pieces, prism);
}

// Returns whether, from some point of the piece, nothing lies on the way back to the sketch.
bool IsInSight(const TopoDS_Shape& piece, IntCurvesFace_ShapeIntersector& all, const Prism& prism) {
  for (const TopoDS_Face& face : FacesOf(piece)) {
    for (const gp_Ax1& out : PointsWithin(face)) {
      if (out.Direction().Dot(prism.way) > -part::kLeastSizeMm) continue;
      all.Perform(gp_Lin(out.Location(), -prism.way), kLevelMm, Precision::Infinite());
      if (all.NbPnt() == 0) return true;
    }
  }
  return false;
}

}  // namespace

Body UpToBody(const Prism& prism, const Body& target) {
  const Shapes pieces = PiecesAtStart(Less(prism.body, {target}).body.shape(), prism);
  if (pieces.empty()) {
    throw Rejected(prism.site.Path("until"), Reason::kTouchesNothing,
                   "is next, but the whole profile starts within the body, so it adds nothing");
  }
  return Stopped(
      pieces, prism,
      "is next, but some of the profile meets nothing; make the profile smaller, or give "
      "a face or a distance");
}

Body ThroughFirstWall(const Prism& prism, const Body& target) {
  const Body shared = Intersected(prism.body, target);
  if (shared.empty())
    throw Rejected(prism.site.Path("until"), Reason::kTouchesNothing,
                   "is next, but the profile meets nothing");
  IntCurvesFace_ShapeIntersector all;
  all.Load(shared.shape(), Precision::Confusion());
  Shapes pieces = PiecesAtStart(shared.shape(), prism);
  if (pieces.empty()) {
    std::ranges::copy_if(PartsOf(shared.shape(), TopAbs_SOLID), std::back_inserter(pieces),
                         [&](const TopoDS_Shape& piece) { return IsInSight(piece, all, prism); });
  }
  return OfPieces(pieces, prism);
}

Body UpToFaces(const Prism& prism, const TopoDS_Shape& faces) {
  BRepAlgoAPI_Splitter splitter;
  splitter.SetArguments(Listed({prism.body.shape()}));
  splitter.SetTools(Listed({faces}));
  splitter.SetNonDestructive(true);
  splitter.Build();
  if (!splitter.IsDone()) throw Unsound("it cannot trim the extrude");
  return Stopped(
      PiecesAtStart(splitter.Shape(), prism), prism,
      "selects faces that some of the profile misses; make the profile smaller, or select "
      "more faces");
}

}  // namespace mechc::worker
