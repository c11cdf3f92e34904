#pragma once

#include "mechc/v1/part_report.pb.h"
#include "worker/part/body.h"

namespace mechc::worker {

// `in_order` is the body's shape, with its faces as the report is to list them.
v1::PartReport Measure(const Body& body, const TopoDS_Shape& in_order);

}  // namespace mechc::worker
