#include "worker/part_job.h"

#include "core/history/codec.h"
#include "worker/io/mesh.h"
#include "worker/io/notices.h"
#include "worker/io/part_step_file.h"
#include "worker/io/report.h"
#include "worker/kernel/order.h"
#include "worker/replay.h"

namespace mechc::worker {

cad::v1::Answer DoPart(const cad::v1::Part& order) {
  part::History history = part::DecodeHistory(order.history());
  cad::v1::Answer answer;
  const auto [bodies, changes] = Replay(history, *answer.mutable_warnings());

  Announce("report");
  std::vector<MeasuredBody> measured;
  Shapes shapes;
  for (size_t i = 0; i < bodies.size(); ++i) {
    const std::string& name = history.bodies[history.results[i]];
    const TopoDS_Shape& solids = shapes.emplace_back(InOrder(bodies[i].shape()));
    measured.push_back({name, &bodies[i], solids, MassPropertiesOf(solids)});
  }
  *answer.mutable_report() = ReportOf(history, measured, changes);

  Announce("formats");
  const StepNames names{order.name(), {order.body_labels().begin(), order.body_labels().end()}};
  const TopoDS_Shape whole = history.IsAssembly() ? Together(shapes) : shapes.front();
  if (order.wants_step()) answer.set_step(WritePartStep(whole, TotalOf(measured), names));
  if (order.wants_mesh()) AddMesh(whole, answer);
  return answer;
}

}  // namespace mechc::worker
