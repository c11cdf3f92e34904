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
  const part::Plan plan = part::Decode(order.plan());
  cad::v1::Answer answer;
  const Body body = Build(plan, *answer.mutable_warnings());
  Announce("report");
  const TopoDS_Shape solids = InOrder(body.shape());
  const MassProperties properties = MassPropertiesOf(solids);
  *answer.mutable_report() = ReportOf(body, solids, properties);
  Announce("formats");
  if (order.wants_step()) answer.set_step(WritePartStep(solids, properties, order.name()));
  if (order.wants_mesh()) AddMesh(solids, answer);
  return answer;
}

}  // namespace mechc::worker
