#pragma once

#include <span>

#include "mechc/v1/part_report.pb.h"
#include "worker/kernel/integrals.h"
#include "worker/query/body.h"

// Describes a finished part to its caller: its measures, its bodies and its faces.
namespace mechc::worker {

struct MeasuredBody {
  std::string name;
  const Body* body;
  TopoDS_Shape solids;  // This is the body's shape, with its faces in the report's order.
  MassProperties properties;
};

// Returns the volume, the area and the centroid of all the bodies together.
MassProperties TotalOf(std::span<const MeasuredBody> bodies);

v1::PartReport ReportOf(std::span<const MeasuredBody> bodies);

}  // namespace mechc::worker
