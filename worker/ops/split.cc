// Cuts a body on a plane.

#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/naming/settling.h"
#include "worker/ops/ops.h"

namespace mechc::worker {
namespace {

void CheckCuts(const Body& body, const gp_Ax1& plane, const part::Step& step) {
  const auto [below, above] = Span(body.shape(), plane);
  if (below < -part::kLeastSizeMm + kSameMm && above > part::kLeastSizeMm - kSameMm) return;
  const double offset = step.frame.offset.value;
  const Limit limit = above < part::kLeastSizeMm
                          ? Limit{Bound::kMax, offset + above - part::kLeastSizeMm}
                          : Limit{Bound::kMin, offset + below + part::kLeastSizeMm};
  const std::string path = step.path + ".params.offset";
  throw Rejected(
      PastLimit({Scope::kIntent, path, "mm", offset}, Reason::kTouchesNothing, limit,
                "for the plane to cut the body, which runs " + InWords(TightBounds(body.shape()))));
}

}  // namespace

void Apply(const part::Split& split, const Work& work) {
  const part::Axes axes = AxesOf(work.step.frame);
  const gp_Ax1 plane(ToXyz(axes.origin), ToXyz(axes.z));
  const Body whole = work.piece.body;
  CheckCuts(whole, plane, work.step);
  const auto side = [&](bool is_above) {
    Body half =
        Intersected(whole, HalfSpace(is_above ? plane : plane.Reversed(), whole, work.step));
    NameFaces(half, work.step,
              [&](const TopoDS_Face& /*face*/) { return is_above ? "above" : "below"; });
    return half;
  };
  if (split.keep != part::Split::kBoth) {
    work.piece.body = side(split.keep == part::Split::kAbove);
    return;
  }
  std::vector halves{side(false), side(true).Copy()};
  Body both = Body::Gathered(halves);
  Settle(both);
  work.piece.body = both;
  if (!split.into) return;
  for (Body& half : halves) {
    for (const TopoDS_Face& face : FacesOf(half.shape()))
      half.EditLineage(face) = both.LineageOf(face);
  }
  work.piece.body = halves.front();
  work.model.pieces[*split.into] = {.body = halves.back(), .hollows = work.piece.hollows};
}

}  // namespace mechc::worker
