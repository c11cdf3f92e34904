#pragma once

#include <span>

#include "mechc/v1/part_report.pb.h"
#include "worker/io/ledger.h"
#include "worker/kernel/integrals.h"
#include "worker/naming/edge_ids.h"

// Describes a finished part to its caller: its measures, its bodies, faces, edges and holes, and
// what each step did.
namespace mechc::worker {

struct MeasuredBody {
  std::string name;
  const Body* body;
  TopoDS_Shape solids;  // This is the body's shape, with its faces in the report's order.
  FaceGraph graph;
  MassProperties properties;
};

// Returns the volume, the area and the moments of all the bodies together.
MassProperties TotalOf(std::span<const MeasuredBody> bodies);

v1::PartReport ReportOf(const part::History& history, std::span<const MeasuredBody> bodies,
                        std::span<const NamedEdge> edges, VolumeChanges changes,
                        AnalyticFaces& analytic);

}  // namespace mechc::worker
