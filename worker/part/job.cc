#include "worker/part/job.h"

#include "core/part/plan_codec.h"
#include "worker/part/mesh.h"
#include "worker/part/notices.h"
#include "worker/part/order.h"
#include "worker/part/part_step.h"
#include "worker/part/report.h"
#include "worker/part/steps.h"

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
