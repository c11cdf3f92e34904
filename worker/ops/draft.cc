// Tilts faces of a body, so that it would come out of a mould.

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <fmt/format.h>

#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/kernel/search.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/taper.h"
#include "worker/kernel/transforms.h"
#include "worker/ops/ops.h"
#include "worker/query/faces.h"

namespace mechc::worker {
namespace {

void CheckCanTilt(const TopoDS_Face& face, const gp_Dir& way, const std::string& path) {
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  const GeomAbs_SurfaceType type = surface.GetType();
  const auto is_along = [&](const gp_Ax1& axis) {
    return axis.Direction().IsParallel(way, part::kParallelAngle);
  };
  if ((type == GeomAbs_Plane && !is_along(surface.Plane().Axis())) ||
      (type == GeomAbs_Cylinder && is_along(surface.Cylinder().Axis())) ||
      (type == GeomAbs_Cone && is_along(surface.Cone().Axis()))) {
    return;
  }
  throw Rejected(
      path, Reason::kBadValue,
      fmt::format(
          "selects the face at {}, which {}; for all the sides of an extrude, give it draft_deg",
          InWords(PointsWithin(face).front().Location()),
          type == GeomAbs_Plane
              ? "is parallel to the plane, and so has no line to tilt about"
              : "is neither flat, nor a cylinder or a cone that is square to the plane"));
}

}  // namespace

void Apply(const part::FaceDraft& draft, const Work& work) {
  const part::Step& step = work.step;
  Body& body = work.piece.body;
  const part::Axes axes = AxesOf(step.frame);
  const gp_Ax1 plane(ToXyz(axes.origin), ToXyz(axes.z) * (step.on ? -1 : 1));
  const std::string path = step.path + ".params.faces";
  const std::vector<TopoDS_Face> all = FacesOf(body.shape());
  std::vector<size_t> places;
  for (const TopoDS_Face& face : SelectSome(body, draft.faces, {work.model.history, path})) {
    CheckCanTilt(face, plane.Direction(), path);
    places.push_back(std::ranges::find(all, face) - all.begin());
  }
  const Attempt attempt = [&](double angle_deg) {
    Body tilted = WithFacesTilted(body.Copy(), places, plane, angle_deg, step);
    if (CrossesItself(tilted.shape())) throw Unsound("it crosses itself");
    return tilted;
  };
  const SizedTask task{draft.angle_deg.value, step.path + ".params.angle_deg",
                       "tilt these faces without closing the body or losing a face",
                       "draft before any fillets, or give the extrude draft_deg", body.shape()};
  body = AtSizeOrReject(task, {{attempt}}).body;
}

}  // namespace mechc::worker
