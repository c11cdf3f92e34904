#pragma once

#include <map>
#include <vector>

#include "worker/batches.h"
#include "worker/io/ledger.h"

// The state of a part while its history is replayed: its bodies, and what later steps and the final
// warnings need to know of earlier ones. A copy shares its shapes, and so is cheap to keep.
namespace mechc::worker {

// Where a hole was drilled, for the steps that do it again.
struct DrilledHole {
  gp_Pnt point;
  Hollow::Tools tools{};
};

// A sketch that has found the faces that it is on.
struct SeatedSketch {
  std::vector<TopoDS_Face> faces;
  part::Frame plane;
  part::Vector up;
};

struct Model {
  part::History& history;  // Its steps and sketches on faces get their frames as they are reached.
  std::vector<Workpiece> pieces{};  // These are in the order of the history's bodies.
  Queue queue{};
  std::optional<Combining> batch{};

  Warnings warnings{};
  Ledger ledger{};

  // These steps and sketches have found the faces that they are on, and this is how that left them.
  std::map<const part::Step*, std::shared_ptr<const part::Step>> placed{};
  std::map<const part::Sketch*, std::shared_ptr<const SeatedSketch>> seats{};

  // For a Solid, this has its shape. For a Repeat of a whole body, it has that body as it was
  // before the step.
  std::map<const part::Step*, Workpiece> seeds{};
  std::map<const part::Step*, DrilledHole> holes{};

  std::vector<std::shared_ptr<const Combining>> booleans{};  // These batches are finished.
  std::vector<Copies> moved_copies{};  // These are judged alone, where they were made.
};

}  // namespace mechc::worker
