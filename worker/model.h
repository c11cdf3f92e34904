#pragma once

#include <map>
#include <set>
#include <vector>

#include "worker/checks/filled_holes.h"
#include "worker/checks/idle_steps.h"
#include "worker/io/ledger.h"

// The state of a part while its history is replayed: its bodies, and what later steps and the final
// warnings need to know of earlier ones.
namespace mechc::worker {

// A body as it was before a fillet or a chamfer of this size.
struct Unblended {
  Body body;
  double size;
};

// One body of the history. It is empty until a step adds a solid to it.
struct Workpiece {
  Body body{};
  std::vector<Unblended> unblended{};  // These are the blends that its latest steps made.
  std::vector<Hollow> hollows{};
  std::vector<Fill> fills{};
  std::vector<Copies> copies{};  // These are judged once it is known how the body is used.
};

// Where a hole was drilled, for the steps that do it again.
struct DrilledHole {
  gp_Pnt point;
  Hollow::Tools tools{};
};

struct Model {
  part::History& history;  // Its steps and sketches on faces get their frames as they are reached.
  std::vector<Workpiece> pieces;  // These are in the order of the history's bodies.

  Warnings& warnings;
  Ledger ledger{pieces};

  std::set<const part::Step*> placed{};  // These steps have found the faces that they are on.
  // Each sketch is on these faces.
  std::map<const part::Sketch*, std::vector<TopoDS_Face>> seats{};

  // For a Solid that is copied later, this has its shape. For a Repeat of a whole body, it has that
  // body as it was before the step.
  std::map<const part::Step*, Workpiece> seeds{};
  std::map<const part::Step*, DrilledHole> holes{};

  std::vector<Layers> booleans{};
  std::vector<Copies> moved_copies{};  // These are judged alone, where they were made.
};

}  // namespace mechc::worker
