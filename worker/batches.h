#pragma once

#include <map>

#include <Bnd_Box.hxx>
#include <IntCurvesFace_ShapeIntersector.hxx>

#include "worker/once.h"
#include "worker/workpiece.h"

// The state of a batch that later tasks may yet join. Its last tools are still waiting to share one
// boolean. It depends only on the tasks so far, so a job can go on from another job's.
namespace mechc::worker {

// A new solid, or another body.
struct Tool {
  const std::string& path() const { return task->author().path; }

  const part::Task* task;
  part::Boolean boolean;
  Workpiece piece;
  Copies parts{};  // These are the original and the copies that were united to make it.
  Bnd_Box bounds{};
};

struct Combining {
  // A tool that a later step copies is never idle, so there is a verdict for each set of such
  // tools.
  using Verdicts = std::map<std::vector<bool>, Once<Warnings>>;

  size_t body;
  Workpiece start;  // This is the body as it was before the batch.
  std::vector<std::shared_ptr<const Tool>> tools{};
  size_t used = 0;                     // The tools after this many are waiting.
  std::vector<Once<double>> shares{};  // There is one for each part of the waiting tools.
  Once<Body> result{};
  std::shared_ptr<Verdicts> idle_layers{};
};

// One instance of a hole.
struct Bore {
  const part::Step* step;  // This is the hole, or the pattern that put this copy here.
  gp_Ax1 line;             // It runs from where the hole starts into the material.
  gp_Trsf move;            // This takes the original to this copy.
  Body tool;
  Bnd_Box bounds;
};

struct Drilling {
  size_t body;
  std::vector<Bore> waiting{};
  std::vector<Once<double>> shares{};  // There is one for each waiting hole.
  Once<Body> result{};
  // These describe the body as it now is. Each is made when it is first needed.
  Bnd_Box bounds{};
  std::shared_ptr<IntCurvesFace_ShapeIntersector> rays{};
  std::vector<gp_Pnt> corners{};
};

}  // namespace mechc::worker
