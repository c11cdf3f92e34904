#pragma once

#include <functional>
#include <map>

#include <Bnd_Box.hxx>
#include <IntCurvesFace_ShapeIntersector.hxx>

#include "worker/once.h"
#include "worker/workpiece.h"

// The state of work that later tasks may yet join. It depends only on the tasks so far, so a job
// can go on from another job's.
namespace mechc::worker {

// What one task adds, cuts or intersects with: a new solid, another body, or a hole in each of its
// places.
struct Tool {
  const std::string& path() const { return task->author().path; }
  bool is_hole() const { return std::holds_alternative<part::Hole>(task->source->operation); }

  const part::Task* task;
  part::Boolean boolean;
  Workpiece piece;  // This is empty for a hole.
  Copies parts{};   // These are the original and the copies, before they were united.
  // This rejects the tool, since the part at this place removes nothing from the stock. With no
  // place, it is since nothing is left.
  std::function<Rejected(std::optional<size_t> idle, const Body& stock)> rejection{};

  std::vector<Bnd_Box> boxes{};  // There is one for each solid.
  Bnd_Box bounds{};
  // For -x, +x, -y and so on, this is how far that way it may leave a flat face that looks there.
  Once<std::array<double, 6>> levels{};
};

using Tools = std::vector<std::shared_ptr<const Tool>>;

// One boolean, and what it did.
struct Run {
  Tools tools;
  Body stock;
  Body result;
  std::vector<Once<double>> shares;  // There is one for each part of the tools.
};

// The tools that wait to share booleans on one body. See ops/queue.h.
struct Queue {
  size_t body = 0;
  Tools tools{};
  Bnd_Box added{};  // This holds the tools that add.
  Once<std::vector<Run>> runs{};

  // These describe the body without the tools. Each is made when it is first needed.
  Bnd_Box bounds{};
  std::shared_ptr<const std::vector<gp_Pnt>> corners{};
  std::shared_ptr<IntCurvesFace_ShapeIntersector> rays{};
};

// A batch of solids and combines, whose tools are judged together.
struct Combining {
  // A tool that a later step copies is never idle, so there is a verdict for each set of such
  // tools.
  using Verdicts = std::map<std::vector<bool>, Once<Warnings>>;

  size_t body;
  Workpiece start;  // This is the body as it was before the batch, but for the earlier tools.
  Tools earlier;    // These were still in the queue.
  Tools tools{};
  std::shared_ptr<Verdicts> idle_layers{};
};

}  // namespace mechc::worker
