#pragma once

#include "mechc/v1/part_report.pb.h"
#include "worker/kernel/integrals.h"
#include "worker/query/body.h"

namespace mechc::worker {

// `in_order` is the body's shape, with its faces as the report is to list them.
v1::PartReport ReportOf(const Body& body, const TopoDS_Shape& in_order,
                        const MassProperties& properties);

}  // namespace mechc::worker
