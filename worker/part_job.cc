#include "worker/part_job.h"

#include "core/history/codec.h"
#include "worker/io/display_mesh.h"
#include "worker/io/mesh.h"
#include "worker/io/notices.h"
#include "worker/io/progress.h"
#include "worker/io/report.h"
#include "worker/kernel/order.h"
#include "worker/kernel/transforms.h"
#include "worker/replay.h"
#include "worker/step/part_step_file.h"

namespace mechc::worker {
namespace {

void AddFiles(const cad::v1::Part& order, const TopoDS_Shape& solids,
              const MassProperties& properties, std::span<const NamedEdge> edges,
              cad::v1::Answer& answer) {
  const StepNames names{order.name(), {order.body_labels().begin(), order.body_labels().end()}};
  if (order.wants_step()) answer.set_step(WritePartStep(solids, properties, names));
  if (!order.wants_mesh() && !order.wants_display_mesh()) return;
  // Meshing adds to a shape, and the cache may share the bodies' own.
  const TopoDS_Shape copy = MovedCopy(solids, {});
  const TopoDS_Shape meshed = AddMesh(copy, answer);
  if (order.wants_display_mesh())
    *answer.mutable_display_mesh() = DisplayMeshOf(meshed, {solids, copy}, edges);
}

}  // namespace

void DoPart(const cad::v1::Part& order, Cache& cache, cad::v1::Answer& answer) {
  Cache::Start flat = AfterFlatPass(cache.Begin(
      part::DecodeHistory(order.history()), {order.prefixes().begin(), order.prefixes().end()}));
  answer.set_flat_tasks(static_cast<uint32_t>(flat.done));
  Cache::Start start = cache.Resume(std::move(flat));
  answer.set_reused_tasks(static_cast<uint32_t>(start.done) - answer.flat_tasks());
  const part::History& history = start.model.history;
  const ProgressTeller progress(start.tasks);
  auto [bodies, changes, warnings] = Replay(std::move(start), cache, progress);
  *answer.mutable_warnings() = std::move(warnings);

  progress.StartAfterSteps("report");
  AnalyticFaces analytic;
  std::vector<MeasuredBody> measured;
  for (size_t i = 0; i < bodies.size(); ++i) {
    const TopoDS_Shape solids = InOrder(bodies[i].shape(), analytic);
    measured.push_back({history.bodies[history.results[i]], &bodies[i], solids, FaceGraph(solids),
                        MassPropertiesOf(solids, analytic)});
  }
  const Shapes shapes = Mapped(measured, &MeasuredBody::solids);
  const TopoDS_Shape whole = history.IsAssembly() ? Together(shapes) : shapes.front();
  const std::vector<NamedEdge> edges =
      bodies.size() == 1 ? ReportedEdgesOf(measured.front().graph, bodies.front())
                         : ReportedEdgesOf(FaceGraph(whole), Body::Gathered(bodies));
  *answer.mutable_report() = ReportOf(history, measured, edges, std::move(changes), analytic);

  progress.StartAfterSteps("formats");
  AddFiles(order, whole, TotalOf(measured), edges, answer);
  for (const std::string& path : ConstructedSteps()) answer.add_constructed_steps(path);
}

}  // namespace mechc::worker
