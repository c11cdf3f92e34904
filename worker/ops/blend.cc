// Fillets or chamfers edges, by the kernel's own operation or else by construction.

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <fmt/format.h>
#include <gp_Lin.hxx>

#include "worker/blend/by_kernel.h"
#include "worker/blend/construction.h"
#include "worker/blend/limit.h"
#include "worker/blend/rail.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/naming/roles.h"
#include "worker/ops/ops.h"

namespace mechc::worker {
namespace {

// Turns each crease so that its `one` face is that on which a chamfer's first distance is measured.
void FaceMeasuredSides(const Body& body, const part::FaceQuery& query, const Asker& asker,
                       std::vector<Crease>& creases) {
  const std::vector<TopoDS_Face> faces = SelectSome(body, query, asker);
  for (Crease& crease : creases) {
    const auto is_measured = [&](const TopoDS_Face& side) {
      return std::ranges::any_of(faces, [&](const TopoDS_Face& face) { return face.IsSame(side); });
    };
    const bool is_one = is_measured(crease.one);
    if (is_one == is_measured(crease.other)) {
      throw Rejected(
          asker.path, is_one ? Reason::kAmbiguous : Reason::kTouchesNothing,
          fmt::format("selects {} of the edge that runs {}, but must select one side of each edge",
                      is_one ? "both sides" : "neither side", InWords(TightBounds(crease.edge))));
    }
    if (!is_one) crease = crease.Flipped();
  }
}

// Returns whether a chamfer shrinks an arc to a point. Newer versions of the kernel fail at that.
bool ShrinksArcToPoint(const Blending& blending) {
  const auto shrinks = [&](const Crease& crease) {
    const BRepAdaptor_Curve curve(crease.edge);
    if (curve.GetType() != GeomAbs_Circle || curve.IsClosed()) return false;
    const std::optional<Spandrel> tip = Wedge(crease, 0.5).Tip(/*is_chamfer=*/true, blending.sizes);
    return tip && std::ranges::any_of(tip->feet, [&](const gp_Pnt& foot) {
             return gp_Lin(curve.Circle().Axis()).Contains(foot, kSameMm);
           });
  };
  return blending.is_chamfer && std::ranges::any_of(blending.creases, shrinks);
}

class Blender {
 public:
  Blender(const Body& body, Blending blending, const part::Step& step)
      : body_(body),
        blending_(std::move(blending)),
        whole_(WithTangentEdges(blending_, body.shape())),
        step_(step) {}

  // Makes the blend, or rejects the size that a param gives to these sides of each crease.
  Made Make(const char* param, const std::vector<int>& sides) const {
    SizedTask task{blending_.sizes[sides.front()], step_.path + ".params." + param,
                   blending_.is_chamfer ? "chamfer these edges" : "fillet these edges",
                   "select fewer edges, or do it before the steps that crowd them", body_.shape()};
    task.limit = [&] {
      return UnlessUnsound([&] { return LimitOf(whole_, sides); }).value_or(std::nullopt);
    };
    const auto sized = [&](double size) {
      Blending blending = blending_;
      for (const int side : sides) blending.sizes[side] = size;
      return blending;
    };
    const auto by_kernel = [&](Fit fit) -> Attempt {
      return [&, fit](double size) {
        try {
          return BlendedByKernel(body_, sized(size), fit, step_);
        } catch (const WrongEdges& fault) {
          throw AtAnySize(task, fault.what());
        }
      };
    };
    if (!CanConstruct(whole_)) return AtSizeOrReject(task, {{by_kernel(Fit::kFittedToDisc)}});
    // On rails the true surfaces are exact ones, so what the kernel only fits is the last choice.
    const Fit fit = AreRails(whole_.creases) ? Fit::kExact : Fit::kClose;
    const Attempt constructed = [&](double size) { return Constructed(body_, sized(size), step_); };
    const auto count = static_cast<int>(whole_.creases.size());
    const auto faces = static_cast<int>(FacesOf(body_.shape()).size());
    const std::chrono::seconds most_cpu(3 + faces / 100 +
                                        (fit == Fit::kExact ? count / 25 : count * 3));
    return AtSizeOrReject(task,
                          {{.attempt = by_kernel(fit), .cost = 0},
                           {.attempt = constructed, .cost = 3 + count / 2, .most_cpu = most_cpu},
                           {.attempt = by_kernel(Fit::kFittedToDisc)}});
  }

  static constexpr size_t kConstruction = 1;  // This is the place of that method.

 private:
  static Rejected AtAnySize(const SizedTask& task, std::string_view cause) {
    Rejected rejected(task.path, Reason::kCannotBeMade,
                      fmt::format("is {}, but the CAD kernel cannot {} at any size: {}", task.size,
                                  task.task, cause));
    rejected.violation.value = task.size;
    return rejected;
  }

  const Body& body_;
  Blending blending_;
  Blending whole_;  // This also has the creases that the selected ones run on into.
  const part::Step& step_;
};

Made Blended(const part::Blend& blend, const Blender& blender) {
  if (!blend.second) return blender.Make(blend.is_chamfer ? "distance" : "radius", {0, 1});
  try {
    return blender.Make("distance", {0});
  } catch (const Rejected& rejected) {
    // If no first distance works, the second is at fault.
    if (rejected.violation.limit) throw;
    return blender.Make("distance_2", {1});
  }
}

}  // namespace

void Apply(const part::Blend& blend, const Work& work) {
  const part::Step& step = work.step;
  const part::History& history = work.model.history;
  // Solids of a pattern may share their faces, which the kernel's blending does not expect.
  const Body body = work.piece.body.Copy();
  Blending blending{blend.is_chamfer,
                    {blend.size.value, blend.second ? blend.second->size.value : blend.size.value},
                    Select(body, blend.edges, {history, step.path + ".params.edges"})};
  if (blend.second)
    FaceMeasuredSides(body, blend.second->faces, {history, step.path + ".params.face"},
                      blending.creases);
  work.piece.unblended.emplace_back(work.piece.body, blending.size());
  Made made = Blended(blend, Blender(body, blending, step));
  NameBands(made.body, step, body, WithTangentEdges(blending, body.shape()).creases);
  work.piece.body = std::move(made.body);
  if (made.method == Blender::kConstruction || ShrinksArcToPoint(blending)) NoteConstructed();
}

}  // namespace mechc::worker
