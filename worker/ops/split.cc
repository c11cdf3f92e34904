// Cuts a body on a plane.

#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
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
  const auto side = [&](const gp_Ax1& toward) {
    return Intersected(whole, HalfSpace(toward, whole, work.step));
  };
  if (split.keep != part::Split::kBoth) {
    work.piece.body = side(split.keep == part::Split::kAbove ? plane : plane.Reversed());
  } else if (split.into) {
    work.model.pieces[*split.into] = {.body = side(plane), .hollows = work.piece.hollows};
    work.piece.body = side(plane.Reversed()).Copy();
  } else {
    work.piece.body = Body::Gathered({side(plane.Reversed()), side(plane).Copy()});
  }
}

}  // namespace mechc::worker
